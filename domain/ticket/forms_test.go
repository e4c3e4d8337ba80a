package ticket

import (
	"maps"
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// scene is a ticket about two lamps that are neither shipped nor captured.
type scene struct {
	*Record
	Surroundings
}

func newScene(why Why, changes ...func(*scene)) scene {
	lamps := order.Order{Currency: "USD"}
	lamps.Lines = []order.Line{{ID: "1", Title: "Lamp", Quantity: 2, UnitPrice: 4000}}
	lamps.Payments = []order.Payment{{ID: "p", Status: order.Authorized, Amount: 8000}}
	r := &Record{State: State{Status: why.wait().Status, Why: why}, Tenant: &shop.Tenant{}}
	r.Tenant.Mode = gate.Approval
	r.Order = &Order{Snapshot: lamps}
	s := scene{r, Surroundings{Choices: 1}}
	for _, change := range changes {
		change(&s)
	}
	return s
}

func inDraftOnly(s *scene)  { s.Tenant.Mode = gate.DraftOnly }
func withNoOrder(s *scene)  { s.Order = nil }
func withNoChoice(s *scene) { s.Choices = 0 }
func onceSpent(s *scene)    { s.Handling.Spent = true }
func forOneLamp(s *scene)   { s.Request.Lines = order.Units{"1": 1} }

func whilePaying(s *scene) {
	s.Actions = Actions{{Args: Args{Kind: Refund}, Approval: Approval{Status: Approved, Open: true}}}
}

func besideTicket(status Status) func(*scene) {
	return func(s *scene) { s.Related = []Status{status} }
}

func TestATicketAsksForTheFormThatMovesItOn(t *testing.T) {
	uncaptured := Why(quote.NothingCaptured)
	for name, c := range map[string]struct {
		scene scene
		want  Form
	}{
		"a draft":                       {newScene(DraftOnly), ReleaseForm},
		"a draft in draft-only mode":    {newScene(DraftOnly, inDraftOnly), NoForm},
		"a return is awaited":           {newScene(ForReturn), ReturnForm},
		"a part came back":              {newScene(PartReturned), ReturnForm},
		"a parcel is awaited":           {newScene(ForDelivery), ShipmentForm},
		"no date of delivery":           {newScene(Why(quote.DeliveryUnknown)), ShipmentForm},
		"an approval is awaited":        {newScene(ForApproval), NoForm},
		"money is under way":            {newScene(Unclear, whilePaying), NoForm},
		"status, with an open ticket":   {newScene(StatusAsked, besideTicket(Waiting)), StatusForm},
		"status, with a closed ticket":  {newScene(StatusAsked, besideTicket(Done)), ProposalForm},
		"status of an unknown order":    {newScene(StatusAsked, withNoOrder), AskForm},
		"status in draft-only mode":     {newScene(StatusAsked, withNoOrder, inDraftOnly), ProposalForm},
		"more goods came back":          {newScene(GoodsCameBack, onceSpent), ProposalForm},
		"an expired approval":           {newScene(ApprovalExpired), RerunForm},
		"an expired approval, refunded": {newScene(ApprovalExpired, onceSpent), CloseForm},
		"a refund in doubt":             {newScene(Why(quote.RefundInDoubt)), NoForm},
		"an unexplained refund":         {newScene(Why(quote.UnexplainedRefund)), ExplainForm},
		"all of an uncaptured order":    {newScene(uncaptured), VoidForm},
		"part of an uncaptured order":   {newScene(uncaptured, forOneLamp), PaymentForm},
		"uncaptured in draft-only mode": {newScene(uncaptured, inDraftOnly), PaymentForm},
		"a dispute":                     {newScene(Why(quote.PaymentDisputed)), PaymentForm},
		"a rejected return":             {newScene(ReturnRefused), RefuseForm},
		"no request":                    {newScene(NotARefund), CloseForm},
		"a sender with no orders":       {newScene(OrderNotFound, withNoOrder, withNoChoice), LinkForm},
		"an order with no address":      {newScene(OrderWithoutAddress), LinkForm},
		"anything else":                 {newScene(Unclear), ProposalForm},
	} {
		if got := c.scene.AsksFor(c.scene.Surroundings); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyFormsThatFitAreOfferedBesides(t *testing.T) {
	for name, c := range map[string]struct {
		scene scene
		want  []Form
	}{
		"no order": {newScene(Unclear, withNoOrder), []Form{AskForm, CloseForm, LinkForm, RerunForm}},
		"an order": {
			newScene(Unclear),
			[]Form{AskForm, CloseForm, LinkForm, PaymentForm, RefuseForm, RerunForm, ShipmentForm},
		},
		"draft-only mode": {newScene(Unclear, withNoOrder, inDraftOnly), []Form{CloseForm, LinkForm, RerunForm}},
		"being paid":      {newScene(ForTask, withNoOrder, whilePaying), []Form{CloseForm}},
		"refunded":        {newScene(Answered, withNoOrder, onceSpent), []Form{AskForm, LinkForm, ProposalForm}},
	} {
		offered := c.scene.OtherForms(c.scene.Surroundings)
		maps.DeleteFunc(offered, func(_ Form, is bool) bool { return !is })
		if got := slices.Sorted(maps.Keys(offered)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestADraftAppliesUntilOtherGoodsComeBackOrItsRunIsOver(t *testing.T) {
	for _, c := range []struct {
		state State
		want  bool
	}{
		{State{Status: Drafted, Why: DraftOnly}, true},
		{State{Status: Waiting, Why: ForReturn}, true},
		{State{Status: NeedsPerson, Why: PartReturned}, false},
		{State{Status: NeedsPerson, Why: GoodsCameBack}, false},
		{State{Status: Investigating}, false},
		{State{Status: Done, Why: Denied}, false},
	} {
		if got := c.state.DraftApplies(); got != c.want {
			t.Errorf("%s, %s: got %t", c.state.Status, c.state.Why, got)
		}
	}
}

func TestOnlyPartOfAnUncapturedOrderMustBeEditedInTheShop(t *testing.T) {
	for name, c := range map[string]struct {
		scene scene
		want  bool
	}{
		"one lamp":      {newScene(Why(quote.NothingCaptured), forOneLamp), true},
		"both lamps":    {newScene(Why(quote.NothingCaptured)), false},
		"another cause": {newScene(Unclear, forOneLamp), false},
	} {
		if got := c.scene.OnlyPartUncaptured(c.scene.Request); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
