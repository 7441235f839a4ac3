package mq

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestNoStepReadsMoreRowsBecauseOfABacklogOrAHistory(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	meter := f.NewRowMeter(t)
	service := New(Config{DB: meter.DB, Waker: f.waker})

	c := f.subscribe("billing", nil)
	f.publish(numbered(1000)...)
	c.ack(c.pull(1000)...)
	line := numbered(1000)
	for _, message := range line {
		message["ordering_key"] = "k"
	}
	f.publish(line...)
	out := c.pull(10)
	f.publish(numbered(1000)...)

	admin := testenv.NewClient(t, service.Handler(accounts{}, f.Redis)).As("admin")
	measured := consumer{Client: admin, path: c.path}
	for name, step := range map[string]func(){
		"scan":    func() { require.NoError(t, service.Deliver(t.Context())) },
		"pull":    func() { measured.pull(1) },
		"ack":     func() { measured.ack(out...) },
		"results": func() { admin.Get(c.path + "/results?limit=5").Expect(http.StatusOK) },
		"publish": func() { admin.Post(orders+"/publish?ordering_key=k&dedup_id=d", "x").Expect(http.StatusCreated) },
	} {
		assert.Less(t, meter.During(step), 100, name)
	}
	schedule := func() { require.NoError(t, service.Redeliver(t.Context())) }
	assert.Less(t, meter.During(schedule), 3*purgeBatch, "the schedule looks at one batch of the oldest messages")
}
