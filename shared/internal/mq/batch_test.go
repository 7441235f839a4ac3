package mq

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

func anyMessage(t *rapid.T) NewMessage {
	return NewMessage{
		Content:      new(rapid.String().Draw(t, "content")),
		OrderingKey:  rapid.StringN(0, -1, maxLabelBytes).Draw(t, "key"),
		Attributes:   rapid.MapOfN(rapid.StringN(1, 8, -1), rapid.StringN(0, 8, -1), 0, 3).Draw(t, "attributes"),
		DelaySeconds: rapid.IntRange(0, maxDelaySeconds).Draw(t, "delay"),
	}
}

func TestABatchReadsBackAndAnyDamageIsAtWorstARefusal(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		batch := Batch{rapid.SliceOfN(rapid.Custom(anyMessage), 1, 4).Draw(t, "messages")}
		body, err := json.Marshal(batch)
		require.NoError(t, err)
		drafts, err := readBatch(body)
		require.NoError(t, err)
		require.Len(t, drafts, len(batch.Messages))
		for i, m := range batch.Messages {
			require.Equal(t, []any{*m.Content, m.OrderingKey, seconds(m.DelaySeconds)}, []any{string(drafts[i].content), drafts[i].orderingKey, drafts[i].delay})
		}

		body[rapid.IntRange(0, len(body)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "damage")
		if _, err := readBatch(body); err != nil {
			require.IsType(t, &problem.Problem{}, err)
		} else {
			require.True(t, json.Valid(body))
		}
	})
}

func TestWireSizeBoundsAPulledMessage(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		d, fault := anyMessage(t).draft()
		require.Nil(t, fault)
		piece := rapid.SampledFrom([]string{"a", `"`, "\n", "\x00", "\u2028", "\xff", "🥬"}).Draw(t, "piece")
		for range rapid.IntRange(0, 5000).Draw(t, "pieces") {
			d.content = append(d.content, piece...)
		}
		m := message{1 << 62, d.content, d.contentType, d.attributes.Encode(), d.orderingKey, time.Now()}
		encoded, err := json.Marshal(Delivery{m.view(topicRef{id: 1 << 62}), 4, (&subscription{}).receiptFor(&send{result: &result{}})})
		require.NoError(t, err)
		require.LessOrEqual(t, len(encoded), wireSize(m.content, m.contentType, m.attributes))
	})
}
