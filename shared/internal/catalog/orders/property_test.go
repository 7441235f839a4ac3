package orders_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/catalog"
	. "github.com/kerb/kerb/shared/internal/catalog/catalogtest"
	"github.com/kerb/kerb/shared/internal/catalog/orders"
	"github.com/kerb/kerb/shared/internal/platform/payment"
	"github.com/kerb/kerb/shared/internal/testenv"
)

// A day is a seeded run of random calls, several at once and each perhaps twice.
// Many are refused, which must change nothing.
type day struct {
	grocer
	random *rand.Rand
	placed int
}

const openingStock = 40

var countedSpecs = []int64{1, 3, 4}

func TestUnitsAndMoneyAddUpAfterRandomCallsWithRepeatsAndRaces(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			d := &day{grocer: newGrocer(t), random: rand.New(rand.NewPCG(seed, 0))}
			for _, id := range countedSpecs {
				d.PatchSpec(id, Object{"stock": openingStock})
			}
			d.addPoint("Kiosk")
			// The first order is collected, so that there is always something to return.
			OK[orders.Order](d.step(d.paidOrder(units(1, 7), units(3, 3)), "collected", nil))
			d.placed = 1
			for round := range 60 {
				calls := []func() Response{d.call(), d.call(), d.call()}
				calls = append(calls, calls[0])
				AtOnce(len(calls), func(i int) Response {
					reply := calls[i]()
					assert.Less(t, reply.Status, http.StatusInternalServerError, "%s", reply.Body)
					return reply
				})
				if d.Wait(time.Duration(d.random.IntN(12)) * time.Minute); round%10 == 9 {
					d.requireBalancedBooks()
				}
			}
			require.Subset(t, d.OrderEventTypes(), []string{"order.picked", "order.payment", "order.returned"})
		})
	}
}

func (d *day) upTo(n int) int64 { return 1 + d.random.Int64N(int64(n)) }

// call draws a request, which is the same each time that it is sent.
func (d *day) call() func() Response {
	key := fmt.Sprint(d.random.Int64())
	send := func(client testenv.Client, address string, body any) func() Response {
		return func() Response { return client.With("Idempotency-Key", key).Post(address, body) }
	}
	recent := max(1, int64(d.placed)+1-d.upTo(4))
	step := func(name string, body any) func() Response {
		return send(d.Counter, Path("/orders/%d/%s", recent, name), body)
	}
	report := func(kind string) func() Response {
		return step("payments", Object{"kind": kind, "amount": fmt.Sprint(d.upTo(9), ".", d.upTo(9)), "reference": fmt.Sprint(d.upTo(4))})
	}
	switch d.upTo(14) {
	case 1, 2:
		d.placed++
		return send(d.Buyer(d.placed), Path("/cities/1/orders"), orders.NewOrder{
			Items: []catalog.CartItem{units(1, d.upTo(2)), units(d.upTo(4), d.upTo(2))}, PickupDate: fmt.Sprint("2030-03-1", d.upTo(2)), BeginTime: "16:00",
			PointID: []*int64{nil, new(int64(1))}[d.random.IntN(2)],
		})
	case 3, 4:
		line := Object{"spec_id": 1, "quantity": d.upTo(3) - 1}
		if line["quantity"] != int64(0) {
			line["grams"] = d.upTo(1500)
		}
		if d.upTo(2) == 1 {
			line["substitute"] = Object{"spec_id": 1 + d.upTo(3), "quantity": d.upTo(2)}
		}
		return step("pick", Object{"lines": []Object{line}})
	case 5, 6:
		return step("paid", nil)
	case 7, 8:
		return step("collected", nil)
	case 9, 10, 11:
		if d.upTo(3) == 1 {
			recent = 1
		}
		return step("returns", Object{"lines": []Object{{"spec_id": []int64{1, d.upTo(4)}[d.random.IntN(2)], "quantity": 1, "restock": d.upTo(2) == 1}}})
	case 12:
		return report("payment")
	case 13:
		return report("refund")
	}
	return step("cancel", nil)
}

// fen reads an amount, which may be negative.
func (d *day) fen(amount string) int64 {
	n, err := strconv.ParseInt(strings.Replace(amount, ".", "", 1), 10, 64)
	require.NoError(d.T, err)
	return n
}

// requireBalancedBooks works out stock, totals and reports from the orders' lines and entries.
func (d *day) requireBalancedBooks() {
	d.RunSchedule()
	out := map[int64]int64{}
	var sold, refunded int64
	byBalance := map[int][]int64{-1: {}, 1: {}}
	for _, o := range AllPages[orders.Order](d.Counter, Path("/orders?limit=100")) {
		final, paid := d.tallyGoods(o, out), int64(0)
		for _, e := range Items[payment.Entry](d.Counter.Get(Path("/orders/%d/payments", o.ID))) {
			if amount := d.fen(e.Amount); e.Kind == payment.Refund {
				paid, refunded = paid-amount, refunded+amount
			} else {
				paid += amount
			}
			require.GreaterOrEqual(d.T, paid, int64(0))
		}
		require.Equal(d.T, []int64{final, paid, final - paid}, []int64{d.fen(o.FinalTotal), d.fen(o.PaidAmount), d.fen(o.Balance)}, "order %d", o.ID)
		sign := cmp.Compare(final, paid)
		sold, byBalance[sign] = sold+final, append(byBalance[sign], o.ID)
	}
	for _, id := range countedSpecs {
		require.Equal(d.T, openingStock-out[id], d.Stock(id), "spec %d", id)
	}
	require.Equal(d.T, [][]int64{byBalance[1], byBalance[-1]}, [][]int64{listed(d.Counter, "balance=owed"), listed(d.Counter, "balance=refund_due")})
	for _, by := range []string{"day", "point", "product"} {
		var total, back int64
		for _, row := range OK[orders.SalesReport](d.Counter.Get(Path("/cities/1/reports/sales?to=2030-03-20&by=%s", by))).Items {
			total, back = total+d.fen(row.Total), back+d.fen(row.Refunded)
		}
		require.Equal(d.T, sold, total, by)
		require.True(d.T, by == "product" || back == refunded, "by %s, %d of %d were refunded", by, back, refunded)
	}
}

// tallyGoods adds the units that an order keeps out of stock to out, and returns what it should cost.
func (d *day) tallyGoods(o orders.Order, out map[int64]int64) (cost int64) {
	calledOff := o.State == orders.Cancelled || o.State == orders.Expired
	for _, l := range o.Lines {
		picked := cmp.Or(l.Picked, &orders.Picked{Quantity: l.Quantity, Amount: l.Amount})
		missing := l.Quantity - picked.Quantity
		if out[l.SpecID] += missing; calledOff {
			continue
		}
		out[l.SpecID] += picked.Quantity
		if cost += d.fen(picked.Amount); picked.Grams != nil {
			require.Equal(d.T, (672**picked.Grams+250)/500, d.fen(picked.Amount))
		}
		if s := l.Substitute; s != nil {
			require.Equal(d.T, min(d.fen(s.RealPrice)*s.Quantity, d.fen(l.RealPrice)*missing), d.fen(s.Amount))
			out[s.SpecID] += s.Quantity
			cost += d.fen(s.Amount)
		}
	}
	for _, r := range o.Returns {
		if cost -= d.fen(r.Amount); r.Restock {
			out[r.SpecID] -= r.Quantity
		}
	}
	return cost
}
