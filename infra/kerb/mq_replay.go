package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kerb/kerb/shared/client"
)

func mqReplayCommand() *cobra.Command {
	var since string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replay APP/SUBSCRIPTION [MESSAGE_ID...]",
		Short: "Send messages again: all dead ones, some by id, or all since a time",
		Example: "  kerb mq replay shop/billing\n" +
			"  kerb mq replay shop/billing --since 2h",
		RunE: func(cmd *cobra.Command, args []string) error {
			subscription, err := subscriptionIn(cmd, args)
			if err != nil {
				return err
			}
			count, err := replayMessages(cmd, subscription, args[1:], since)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, map[string]int{"count": count})
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Messages replayed: %d\n", count)
			return err
		},
	}
	cmd.Flags().StringVar(&since, "since", "", "replay what was published since this time (RFC 3339) or this long ago (2h), acknowledged or dead")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the count as JSON")
	return cmd
}

func replayMessages(cmd *cobra.Command, subscription *client.Subscription, ids []string, since string) (int, error) {
	switch bySince := cmd.Flags().Changed("since"); {
	case bySince && len(ids) > 0:
		return 0, errors.New("give message ids or --since, not both")
	case len(ids) > 0:
		return subscription.ReplayMessages(cmd.Context(), ids...)
	case !bySince:
		return subscription.ReplayDead(cmd.Context())
	}
	from, err := time.Parse(time.RFC3339, since)
	if err != nil {
		ago, err := time.ParseDuration(since)
		if err != nil || ago < 0 {
			return 0, fmt.Errorf("--since is %q: give a time such as 2026-03-01T08:00:00Z, or a duration such as 2h", since)
		}
		from = time.Now().Add(-ago)
	}
	return subscription.ReplaySince(cmd.Context(), from)
}
