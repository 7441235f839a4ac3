package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// evidenceShown is how many violations of one guarantee are printed.
const evidenceShown = 5

// A tally is how much the customers have done.
type tally struct {
	rides, finished       int
	orders, refusedOrders int
	priceChanges          int
}

func (s *soak) tally() tally {
	s.rides.mu.Lock()
	defer s.rides.mu.Unlock()
	s.shop.mu.Lock()
	defer s.shop.mu.Unlock()
	t := tally{rides: len(s.rides.ended), orders: len(s.shop.orders), refusedOrders: s.shop.refused, priceChanges: int(s.shop.priceChanges.Load())}
	for _, r := range s.rides.ended {
		if r.State == "finished" {
			t.finished++
		}
	}
	return t
}

// isEnough reports whether each guarantee has had something to hold for, which
// takes longer on a slow machine.
func (t tally) isEnough() bool {
	return min(t.finished, t.orders, t.refusedOrders, t.priceChanges) >= 10
}

func (s *soak) writeReport(ctx context.Context, out io.Writer, found violations) error {
	outcomes, err := readOutcomes(ctx, s.rig.db)
	if err != nil {
		return err
	}
	phases := map[string]int{}
	for _, f := range outcomes {
		phases[f.phase]++
	}
	t, calls := s.tally(), 0
	for _, count := range s.observer.statuses {
		calls += count
	}
	fmt.Fprintf(out, "Messages  %d accepted; %d sends arrived; %d results acked, %d dead\n",
		len(s.queue.accepted), len(s.queue.sends), phases["acked"], phases["dead"])
	fmt.Fprintf(out, "Rides     %d granted, %d finished\n", t.rides, t.finished)
	fmt.Fprintf(out, "Orders    %d placed, %d refused; %d price changes\n", t.orders, t.refusedOrders, t.priceChanges)
	fmt.Fprintf(out, "Calls     %d, of which %d got 503 and %d no answer\n", calls, s.observer.statuses[http.StatusServiceUnavailable], s.observer.statuses[0])
	if peak := s.rig.kerb.peakMemory; peak > 0 {
		fmt.Fprintf(out, "Memory    %d MB at most, for all functions in one process\n", peak/1e6)
	}
	fmt.Fprintln(out)
	for _, g := range guarantees {
		evidence := found[g]
		if len(evidence) == 0 {
			fmt.Fprintf(out, "held      %s\n", g)
			continue
		}
		fmt.Fprintf(out, "BROKEN    %s (%d times)\n", g, len(evidence))
		fmt.Fprintf(out, "            %s\n", strings.Join(evidence[:min(len(evidence), evidenceShown)], "\n            "))
	}
	return nil
}
