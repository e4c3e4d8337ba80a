package ticket_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

const feeClauses = `
version: v1
clauses:
- id: faulty
  text: Keep it.
  when: {reason: [damaged]}
  then:
    outcome: refund
    remedies: {refund: {}, store_credit: {bonus_percent: 10}, replacement: {}, exchange: {}, partial_refund: {max_percent: 70}}
- id: changed-mind
  text: Send it back.
  then:
    outcome: refund
    wait_for: return
    return_fee: {USD: "1.95"}
    restocking_percent: 7
    remedies: {refund: {}, store_credit: {fees: false, bonus_percent: 5}, exchange: {}, replacement: {}, partial_refund: {max_percent: 70}}`

// sequence is one order's history of remedies, with an account of it that owes nothing to the order's own arithmetic.
type sequence struct {
	*world
	random *rand.Rand
	story  []string
	// paid is what each line cost, and given what has gone back for it, with the fees.
	paid, given map[order.LineID]money.Amount
	left        order.Units
	// replaced marks the lines that have had new goods, and no refund since.
	replaced map[order.LineID]bool
	// atShop are the refunds that the shop's next export will show.
	atShop []order.Refund
	met    map[string]int
}

func newSequence(t *testing.T, seed uint64, met map[string]int) *sequence {
	s := &sequence{
		random: rand.New(rand.NewPCG(seed, 1)), story: []string{fmt.Sprint("seed ", seed)}, met: met,
		paid: map[order.LineID]money.Amount{}, given: map[order.LineID]money.Amount{}, left: order.Units{}, replaced: map[order.LineID]bool{},
	}
	usd := money.Currency("USD").Decimal
	var lines, units []string
	var total money.Amount
	for _, id := range []order.LineID{"1", "2"} {
		n, price, discount, tax := 1+s.random.IntN(3), s.cents(1000, 9000), s.cents(0, 500), s.cents(0, 700)
		lines = append(lines, fmt.Sprintf(`{"id": %q, "title": "Item %[1]s", "sku": "S%[1]s", "variant": "Red", "quantity": %d, "unit_price": %q, "discount": %q, "tax": %q}`,
			id, n, usd(price), usd(discount), usd(tax)))
		units = append(units, fmt.Sprintf("%q: %d", id, n))
		s.left[id], s.paid[id] = n, price*money.Amount(n)-discount+tax
		total += s.paid[id]
	}
	gift := s.cents(1, 400)
	s.world = newWorld(t, fmt.Sprintf(`"lines": [%s],
		"payments": [{"id": "p", "status": "captured", "amount": %q}, {"id": "g", "method": "gift_card", "status": "captured", "amount": %q}],
		"shipments": [{"id": "s", "status": "delivered", "delivered_at": "2026-03-07T09:00:00Z", "lines": {%s}}]`,
		strings.Join(lines, ","), usd(total-gift), usd(gift), strings.Join(units, ",")))
	s.policy = lo.Must(policy.Parse([]byte(feeClauses)))
	// Blue is 3.00 cheaper than Red.
	for _, l := range s.order.Snapshot.Lines {
		s.order.Catalogue = append(s.order.Catalogue,
			order.Variant{SKU: l.SKU, Product: l.Title, Title: l.Title, Variant: "Red", Price: usd(l.UnitPrice), Currency: "USD"},
			order.Variant{SKU: l.SKU + "B", Product: l.Title, Title: l.Title, Variant: "Blue", Price: usd(l.UnitPrice - 300), Currency: "USD"})
	}
	return s
}

func (s *sequence) cents(least, most int) money.Amount {
	return money.Amount(least + s.random.IntN(most-least))
}

func (s *sequence) note(what string, details ...any) {
	s.met[what]++
	s.story = append(s.story, fmt.Sprint(what, " ", details))
}

func (s *sequence) want(holds bool, problem string, details ...any) {
	s.Helper()
	if !holds {
		s.Fatalf("%s %v\npaid %v, given %v, left %v\n%s", problem, details, s.paid, s.given, s.left, strings.Join(s.story, "\n"))
	}
}

// step applies events to the newest ticket.
func (s *sequence) step(events ...happening) *ticket.Record {
	s.Helper()
	for _, happens := range events {
		event, err := s.try(len(s.tickets)-1, happens)
		s.want(err == nil, "an event is refused", fmt.Sprintf("%T", event), err)
	}
	return s.tickets[len(s.tickets)-1]
}

func (s *sequence) anyItem() quote.Item {
	wish := pick(s.random, asRefund, asCredit, asPartial, asPartial, asExchange, asReplacement)
	if wish.Remedy.ReducesPrice() {
		wish.Percent = money.Percent(100 + s.random.IntN(3500))
	}
	asked := item(pick[order.LineID](s.random, "1", "2"), pick(s.random, policy.Damaged, policy.Damaged, policy.ChangedMind), wish)
	asked.Quantity = 1 + s.random.IntN(max(1, s.left[asked.Line]))
	return asked
}

// ask takes a new ticket as far as it goes, and then closes it.
func (s *sequence) ask(request quote.Request) {
	s.note("asks", request.Items)
	sent := ticket.Ticket{ID: ticket.ID(fmt.Sprint("T", len(s.tickets))), From: "ana@example.com", ReceivedAt: s.now, Request: &request}
	s.tickets = append(s.tickets, ticket.Open(sent, ticket.Arrival{}, s.tenant, s.now))
	trust := pick(s.random, ticket.Stated, ticket.ReadOnce, ticket.ReadTwice)
	run := func(w *world, r *ticket.Record) ticket.Event {
		finished := ran(w, r).(ticket.RunFinished)
		finished.Quote = r.Quote(w.policy, r.Quotable(w.order), asked(r))
		finished.Trust = trust
		return finished
	}
	r := s.step(run)
	if r.Status == ticket.AwaitingApproval && r.PaymentAction() == nil {
		r = s.carryOut()
	}
	if r.Why == ticket.ForReturn {
		back := order.Return{ID: order.ReturnID(sent.ID), Status: order.ReturnReceived, Lines: order.Units{}, ReceivedAt: s.now}
		for _, item := range request.Items {
			if item.Reason == policy.ChangedMind && !item.Remedy.ReducesPrice() {
				back.Lines[item.Line] += item.Quantity
			}
		}
		s.order.Snapshot.Returns = append(s.order.Snapshot.Returns, back)
		r = s.step(just(ticket.NewsCame{}), run)
	}
	if action := r.PaymentAction(); action != nil && action.Pending() {
		s.checkWhoMayApprove(action, trust)
		s.decide(action)
	}
	if r = s.step(); r.Status != ticket.Done {
		s.note("ends with "+string(r.Why), r.Detail)
		_, _ = s.try(len(s.tickets)-1, just(ticket.Closed{By: sam.ID, Why: ticket.ClosedNotARefund}))
	}
}

// checkWhoMayApprove holds the second and third rules. A batch and the standing rule take only ordinary actions.
func (s *sequence) checkWhoMayApprove(action *ticket.Action, trust ticket.Trust) {
	ordinary := ticket.Ordinary(action.Kind, action.Flags)
	for line, n := range action.Quote.Units() {
		if s.replaced[line] && n >= s.left[line] {
			s.note("asks again for new goods")
			s.want(!ordinary && slices.Contains(action.Flags, quote.ReplacedBefore), "a unit is made good twice unseen")
		}
	}
	for _, line := range action.Quote.Lines {
		same := func(item quote.Item) bool { return item.Line == line.ID && item.Remedy.Named() == line.Remedy.Named() }
		s.want(slices.ContainsFunc(s.step().Ticket.Request.Items, same), "a remedy was turned into another")
	}
	if action.Quote.Credit.Amount > 0 && trust != ticket.Stated {
		s.note("is read as asking for credit")
		s.want(!ordinary, "credit that was only read could be approved unseen")
	}
}

func (s *sequence) carryOut() *ticket.Record {
	return s.doTasks(s.step(approved, stepsDue))
}

func (s *sequence) doTasks(r *ticket.Record) *ticket.Record {
	for {
		args, _, err := openTask(r).Find(r)
		switch {
		case err != nil:
			return r
		case args.Pays():
			r = s.step(claimed, paidBy(order.RouteShop), stepsDue)
		default:
			r = s.step(taskDone, stepsDue)
		}
	}
}

func (s *sequence) decide(action *ticket.Action) {
	if s.random.IntN(10) == 0 {
		s.note("is sent back")
		s.step(decides(ticket.RequestChanges, "No."))
		return
	}
	r := s.carryOut()
	if action.Quote.Amount > 0 && s.random.IntN(5) == 0 {
		s.note("fails and is paid again")
		r = s.doTasks(s.step(failed, stepsDue))
	}
	s.account(r.Action(action.ID))
	for _, parcel := range s.order.Merged().Shipments {
		if parcel.Status != order.Delivered && s.random.IntN(4) > 0 {
			parcel.Status, parcel.DeliveredAt = order.Delivered, s.now
			s.order.Facts.Shipments = append(s.order.Facts.Shipments, parcel)
		}
	}
}

// account enters what the steps of an action really gave, and checks that its lines explain all of that.
func (s *sequence) account(action *ticket.Action) {
	q := action.Quote
	moved := q.ReturnFee + q.Credit.ReturnFee - q.Credit.Bonus
	for n, args := range action.Steps {
		s.want(!args.Pays() || action.Progress[n].State == ticket.Succeeded, "a step is left undone", args.Capability)
		if args.Pays() && !args.SendsGoods() {
			moved += args.Amount
		}
		if args.SendsMoneyBack() {
			s.atShop = append(s.atShop, order.Refund{
				ID: order.RefundID(action.Progress[n].Reference), Action: string(action.ID), Payment: args.Payment, Amount: args.Amount, Status: order.Succeeded,
			})
		}
	}
	for _, line := range q.Lines {
		s.note(string(line.Remedy.Named()), line.ID, line.Units, line.Worth, line.Deducted, line.Given)
		share := line.Given
		if line.Remedy.UsesUnits() {
			share = line.Worth - line.Deducted
			s.left[line.ID] -= line.Units
		} else if line.Remedy.Swaps() && share > 0 {
			s.note("a cheaper variant")
		}
		s.given[line.ID] += share
		moved -= share - line.Restocking
	}
	for _, line := range q.Lines {
		s.replaced[line.ID] = s.replaced[line.ID] || line.Remedy.Means() == policy.InGoods
	}
	for _, line := range q.Lines {
		s.replaced[line.ID] = s.replaced[line.ID] && !line.Remedy.UsesUnits()
	}
	s.want(moved == 0, "the steps and fees differ from the lines by", moved, q.Cap, q.Credit.Cap)
}

// elsewhere has the shop give a remedy for one unit by itself, and export the order.
func (s *sequence) elsewhere(line order.Line) {
	one, rest := order.Units{line.ID: 1}, s.paid[line.ID]-s.given[line.ID]
	row := order.Refund{ID: order.RefundID(fmt.Sprint("shop", len(s.story))), Payment: "p", Status: order.Succeeded}
	row.Lines, row.Kind = one, pick[order.RefundKind](s.random, "", "store_credit", "partial", "goods")
	switch used := line.Quantity - s.left[line.ID]; {
	case s.left[line.ID] == 0 || rest < 500:
	case row.Kind == "goods":
		s.note("replaced elsewhere", line.ID)
		parcel := order.Shipment{ID: order.ShipmentID(row.ID), Status: order.Delivered, Lines: one, Replaces: one, DeliveredAt: s.now}
		s.order.Snapshot.Shipments = append(s.order.Snapshot.Shipments, parcel)
		s.replaced[line.ID] = true
	case row.Kind == "partial":
		row.Amount = s.cents(1, 150)
	case s.left[line.ID] == 1:
		row.Amount = rest
	default:
		upTo := func(units int) money.Amount {
			return (2*s.paid[line.ID]*money.Amount(units) + money.Amount(line.Quantity)) / money.Amount(2*line.Quantity)
		}
		row.Amount = upTo(used+1) - upTo(used)
	}
	if row.Amount > 0 && row.Amount <= rest && row.Amount <= s.cardLeft() {
		s.note("reported "+string(row.Kind), line.ID, row.Amount)
		s.atShop = append(s.atShop, row)
		s.given[line.ID] += row.Amount
		if row.Kind != "partial" {
			s.left[line.ID]--
			s.replaced[line.ID] = false
		}
	}
	s.order.Snapshot.Refunds = slices.Clone(s.atShop)
}

// cardLeft is at most what the card can still take back.
func (s *sequence) cardLeft() money.Amount {
	return s.order.Snapshot.Payments[0].Amount - s.given["1"] - s.given["2"]
}

// checkSums holds the first rule.
func (s *sequence) checkSums() {
	for line, paid := range s.paid {
		s.want(s.given[line] <= paid, "more went back than was paid for line", line)
		s.want(s.left[line] >= 0, "more units were refunded than were bought of line", line)
		if s.left[line] == 0 {
			s.met["a line is used up"]++
			s.want(s.given[line] == paid, "every unit is refunded, and not all that was paid for line", line)
		}
	}
}

// The three rules are those at the end of the arithmetic in docs/remedies.md. make soak tries other seeds.
func TestWhateverHappensRemediesStayWithinWhatWasPaidAndNoneIsGivenTwiceUnseen(t *testing.T) {
	met := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*lives/2; seed++ {
		s := newSequence(t, seed, met)
		for range 8 {
			switch s.random.IntN(5) {
			case 0:
				s.elsewhere(pick(s.random, s.order.Snapshot.Lines...))
			case 1:
				s.ask(items(s.anyItem(), s.anyItem()))
			default:
				s.ask(items(s.anyItem()))
			}
			s.checkSums()
		}
		for _, line := range s.left.Lines() {
			s.ask(items(quote.Item{Line: line, Quantity: s.left[line], Reason: policy.Damaged}))
			s.checkSums()
		}
	}
	t.Log(met)
	for _, what := range []string{
		"refund", "store_credit", "partial_refund", "exchange", "replacement", "a cheaper variant", "fails and is paid again",
		"reported ", "reported partial", "reported store_credit", "replaced elsewhere",
		"asks again for new goods", "is read as asking for credit", "a line is used up",
	} {
		if met[what] == 0 {
			t.Errorf("no sequence met %q", what)
		}
	}
}
