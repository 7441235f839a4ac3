package mq

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/testenv"
)

// The server counts the rows that it visits, which shows a bad query plan
// without a clock.
func TestNoStepReadsMoreRowsBecauseOfABacklogOrAHistory(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	oneConnection, err := database.Open(f.Settings.MySQLDSN, 1)
	require.NoError(t, err)
	t.Cleanup(func() { _ = oneConnection.Close() })
	service := New(Config{DB: oneConnection, Waker: f.waker})
	rowsRead := func() (total int) {
		require.NoError(t, database.Each(t.Context(), oneConnection, func(row database.Row) error {
			var name string
			var count int
			err := row.Scan(&name, &count)
			total += count
			return err
		}, `SHOW SESSION STATUS WHERE Variable_name IN ('Handler_read_next', 'Handler_read_prev', 'Handler_read_rnd_next')`))
		return total
	}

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
		before := rowsRead()
		step()
		assert.Less(t, rowsRead()-before, 100, name)
	}
	before := rowsRead()
	require.NoError(t, service.Redeliver(t.Context()))
	assert.Less(t, rowsRead()-before, 3*purgeBatch, "the schedule looks at one batch of the oldest messages")
}
