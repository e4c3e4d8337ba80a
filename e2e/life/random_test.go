package life

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// busyDay is people doing anything at all to three tickets about one order, in an order drawn from a seed.
type busyDay struct {
	*shoptest.Shop
	dice    *rand.Rand
	ledger  *shoptest.Ledger
	tickets []*shoptest.Ticket
	diary   []string
	// dismissed is what had come back each time that a person closed or denied a ticket.
	dismissed []order.Units
}

func pick[T any](d *busyDay, choices ...T) T { return choices[d.dice.IntN(len(choices))] }

func (d *busyDay) coin() bool { return d.dice.IntN(2) == 0 }

func (d *busyDay) request() quote.Request {
	return quote.Request{Reason: pick(d, policy.Damaged, policy.Damaged, policy.ChangedMind), Lines: pick(d, lamp, scarf, nil)}
}

// decide and work are what moves a ticket forward, and are drawn most often.
func (d *busyDay) decide(r *ticket.Record) error {
	action := r.Last((*ticket.Action).Pending)
	if action == nil {
		return d.work(r)
	}
	by := map[gate.Role]desk.Desk{gate.Support: d.Support, gate.Finance: d.Finance}[action.Approver]
	return d.Decide(by, action, pick(d, append(slices.Repeat([]ticket.Verdict{ticket.Approve}, 9), ticket.Deny, ticket.RequestChanges, ticket.PassToLead)...), "A note.")
}

func (d *busyDay) work(r *ticket.Record) error {
	for _, action := range r.Actions {
		for i, step := range action.Progress {
			task, ctx, money := desk.Task{Ticket: r.Ticket.ID, Action: action.ID, Step: i}, d.Context(), action.Steps[i].Pays()
			switch {
			case !step.WithPerson():
			case d.dice.IntN(6) == 0:
				return map[bool]desk.Desk{false: d.Support, true: d.Finance}[money].GiveUp(ctx, task, "It cannot be done.")
			case !money:
				return d.Support.Complete(ctx, task)
			case step.ClaimedBy == "":
				return d.Finance.Claim(ctx, task, string(action.Quote.Currency.Decimal(r.Order.Settled())))
			default:
				return d.Finance.RecordPaid(ctx, task, "by hand", false)
			}
		}
	}
	return nil
}

func (d *busyDay) moves(tk *shoptest.Ticket) map[string]func() error {
	ctx, r := d.Context(), tk.Load()
	return map[string]func() error{
		"rerun":   func() error { return d.Support.Rerun(ctx, tk.Ref) },
		"release": func() error { return d.Support.Release(ctx, tk.Ref) },
		"stop":    func() error { return d.Support.StopGoods(ctx, tk.Ref) },
		"ask":     func() error { return d.Support.Ask(ctx, tk.Ref, "Which one?") },
		"refuse":  func() error { return d.dismiss(r, d.Support.Refuse(ctx, tk.Ref, "No.")) },
		"status":  func() error { return d.Support.SendStatus(ctx, tk.Ref) },
		"close":   func() error { return d.dismiss(r, d.Support.Close(ctx, tk.Ref, ticket.Withdrawn)) },
		"reply":   func() error { return d.Support.AddReply(ctx, tk.Ref, "Hello?") },
		"read":    func() error { return d.Support.MarkRead(ctx, tk.Ref) },
		"return": func() error {
			return d.Support.RecordReturn(ctx, tk.Ref, desk.Parcel{Received: pick(d, lamp, bothLamps, nil), Rejected: pick(d, scarf, nil), Reason: "Worn.", MoreComing: d.coin()})
		},
		"parcel": func() error {
			d.Import(shoptest.Lamps(shoptest.Delivered, pick(d, oneLampBack, bothLampsBack, lampRejected)))
			return nil
		},
		"withdraw": func() error {
			if facts := r.Order.Typed(); len(facts) > 0 {
				return d.Support.Withdraw(ctx, tk.Ref, pick(d, facts...).ID, "Mistyped.")
			}
			return nil
		},
		"propose": func() error {
			exception := &quote.Exception{Override: true, NoWait: d.coin(), Goodwill: pick[money.Amount](d, 0, 500)}
			return d.Support.Propose(ctx, tk.Ref, ticket.Edit{Order: "ord_1", Request: d.request(), Exception: pick(d, exception, nil), Note: "Because."})
		},
		"failed": func() error {
			if action := r.PaymentAction(); action != nil {
				return d.Finance.RecordFailed(ctx, desk.Task{Ticket: tk.ID, Action: action.ID, Step: slices.IndexFunc(action.Steps, ticket.StepArgs.Pays)}, "Bounced.")
			}
			return nil
		},
		"import": func() error { d.Import(shoptest.Lamps(pick(d, shoptest.InTransit, shoptest.Delivered))); return nil },
		"time":   func() error { d.Pass(pick(d, time.Minute, 4*day, 12*day)); return nil },
		"ledger": func() error { d.ledger.Answer(pick(d, "succeeded", "succeeded", "pending", "failed")); return nil },
		"switch": func() error {
			return d.Admin.Switch(ctx, pick(d, gate.IssueRefund, gate.SendMessage), d.dice.IntN(4) > 0)
		},
		"mode": func() error {
			return d.Admin.SetMode(ctx, pick(d, gate.Approval, gate.Approval, gate.Approval, gate.DraftOnly))
		},
		"decide": func() error { return d.decide(r) },
	}
}

func (d *busyDay) move() {
	tk := pick(d, d.tickets...)
	moves, name := d.moves(tk), "decide"
	if d.coin() {
		name = pick(d, slices.Sorted(maps.Keys(moves))...)
	}
	d.diary = append(d.diary, fmt.Sprintf("%s %s", tk.ID, name))
	if err := moves[name](); err != nil && fault.CodeOf(err) == fault.Internal {
		d.Fatal(err)
	}
	// Sometimes the next person is quicker than the workers.
	if d.dice.IntN(4) > 0 {
		d.Work()
		d.check()
	}
}

func (d *busyDay) dismiss(r *ticket.Record, refusal error) error {
	if refusal == nil {
		d.dismissed = append(d.dismissed, r.Order.Merged().Returned().Received)
	}
	return refusal
}

// checkReturns wants an open ticket, which is someone's or has a due time, for each unit that is back and unpaid.
func (d *busyDay) checkReturns() {
	o := d.tickets[0].Load().Order.Merged()
	balance := o.Balance()
	for line, back := range o.Returned().Received {
		dismissed := slices.ContainsFunc(d.dismissed, func(seen order.Units) bool { return seen[line] >= back })
		if back <= balance.Units[line] || balance.Refundable() == 0 || dismissed {
			continue
		}
		if !slices.ContainsFunc(d.tickets, func(tk *shoptest.Ticket) bool {
			r := tk.Load()
			return r.Status != ticket.Done && (r.Turn() != "" || !r.DueAt.IsZero())
		}) {
			d.Fatalf("%d of line %s came back, %d are paid, and no ticket is open", back, line, balance.Units[line])
		}
	}
}

func (d *busyDay) check() {
	d.checkReturns()
	approved := map[string]bool{}
	for _, tk := range d.tickets {
		r := tk.Load()
		open := r.Last(func(a *ticket.Action) bool { return a.Approval.Open })
		waitsForAFact := r.RerunsOnNews() && (r.Why == ticket.ForDelivery || r.Why == ticket.ForOtherRefund && (r.Order.Holder() != nil || r.Order.Merged().Balance().Owed > 0))
		switch b := r.Order.Merged().Balance(); {
		case r.Status != ticket.Done && r.Turn() == "" && r.DueAt.IsZero() && !waitsForAFact:
			d.Fatalf("%s is stranded as %s (%s)", tk.ID, r.Status, r.Why)
		case r.Status == ticket.Done && open != nil, open == nil && (r.Status == ticket.Executing || r.Status == ticket.AwaitingApproval):
			d.Fatalf("%s is %s, and its open action is %v", tk.ID, r.Status, open)
		case b.Refunded+b.Owed > 16500 || b.Units["1"] > 2 || b.Units["2"] > 1:
			d.Fatalf("more is refunded than was bought: %+v", b)
		}
		for _, action := range r.Actions {
			if r.DueAt.IsZero() && action.Any(func(_ ticket.StepArgs, s ticket.Step) bool { return !s.RetryAt.IsZero() }) {
				d.Fatalf("%s is %s (%s), and nothing will try its step again", tk.ID, r.Status, r.Why)
			}
			if action.Kind == ticket.Refund && action.Told() && action.PaymentStatus() != ticket.Succeeded {
				d.Fatalf("%s told the customer of a refund that is %s", tk.ID, action.PaymentStatus())
			}
			for _, step := range action.Steps {
				approved[step.Key] = action.Approval.Status == ticket.Approved
			}
		}
	}
	for _, entry := range d.ledger.Entries() {
		if !approved[entry.Key] {
			d.Fatalf("%s was sent without an approval", entry.Key)
		}
	}
}

// REFUNDRY_TEST_SEEDS=500 searches further.
func TestWhateverPeopleDoNoTicketIsStrandedAndNothingIsOverpaid(t *testing.T) {
	seeds, _ := strconv.Atoi(os.Getenv("REFUNDRY_TEST_SEEDS"))
	for seed := range max(seeds, 12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := &busyDay{dice: rand.New(rand.NewPCG(uint64(seed), 0))}
			d.Shop, d.ledger = payingShop(t, pick(d, `"shipments": []`, shoptest.InTransit, shoptest.Delivered))
			if d.dice.IntN(3) == 0 {
				d.Must(d.Admin.RemoveConnector(t.Context(), shop.Payments))
			}
			t.Cleanup(func() { t.Log(d.diary) })
			for _, id := range []ticket.ID{"A", "B", "C"} {
				d.tickets = append(d.tickets, d.Submit(ticket.Ticket{ID: id, Order: "ord_1", Request: new(d.request())}))
			}
			for range 80 {
				d.move()
			}
		})
	}
}
