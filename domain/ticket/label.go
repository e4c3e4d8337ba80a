package ticket

import (
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
)

// Label is a prepaid return label, which a connector bought or a person attached.
type Label struct {
	// File is the id of the ticket's attachment that holds it.
	File     string    `json:"file"`
	At       time.Time `json:"at"`
	Carrier  string    `json:"carrier,omitempty"`
	Tracking string    `json:"tracking,omitempty"`
	// Shipment is the connector's id of a label that it bought, at that Price.
	Shipment string         `json:"shipment,omitempty"`
	Price    money.Amount   `json:"price,omitempty"`
	Currency money.Currency `json:"currency,omitempty"`
	// Ended is set once the customer must no longer use it.
	Ended bool `json:"ended,omitempty"`
}

// labelDays is how long a label that was bought is kept unused. USPS takes one back only within 30 days.
const labelDays = 28

// LastDay is a time on the last day on which a bought label can be used. It is zero for any other.
func (l Label) LastDay() time.Time {
	if l.Shipment == "" {
		return time.Time{}
	}
	return l.At.Add(Days(labelDays - 2))
}

// FileID names an attachment by its content.
func FileID(content []byte) string { return string(sha.Of(content)[:32]) }

// Label is the one that the customer can use, or nil.
func (r *Record) Label() *Label {
	if label := r.Handling.Parcel.Label; label.File != "" && !label.Ended {
		return &label
	}
	return nil
}

// BuysLabel reports whether the action is return instructions for which a label is bought first.
func (a *Action) BuysLabel() bool { return len(a.Steps) > 0 && a.Steps[0].BuysLabel() }

// BuysLabel reports whether the step buys a return label. Its Amount is the most that the label may cost.
func (s StepArgs) BuysLabel() bool { return s.Capability == gate.BuyLabel }

// LabelRoute is the two ends of a returned parcel's way.
type LabelRoute struct {
	Customer postal.Address `json:"customer"`
	Shop     postal.Address `json:"shop"`
}

// LabelDepot is the address to which a shop can buy labels for a country's customers, if it can.
func LabelDepot(t *shop.Tenant, country string) (postal.Address, bool) {
	depot, found := t.Settings.Depots.For(country)
	return depot, found && t.Has(shop.Carrier) && t.TakesReturns()
}

// NewLabel reports whether a label can be bought for the ticket, once the customer has given their address.
// A ticket gets one try: after that, support can attach a label.
func (can Options) NewLabel() bool {
	r := can.r
	_, possible := LabelDepot(r.Tenant, snapshotOf(r).Customer.Country)
	tried := r.Last(func(a *Action) bool {
		return a.BuysLabel() && !a.Approval.Open && (len(a.Progress) > 0 || a.Approval.Status.TurnsDown())
	}) != nil
	return possible && !tried && r.Handling.Parcel.Label.File == ""
}

func wantsLabel(r *Record) bool { return !r.Handling.Parcel.From.IsZero() && r.Allows().NewLabel() }

// labelIsNews reports whether instructions that have gone out lack the label that the ticket has, or is to get.
func labelIsNews(r *Record, told *Action) bool {
	label := r.Label()
	attachedSince := label != nil && !told.BuysLabel() && label.At.After(told.Approval.RequestedAt)
	return attachedSince || wantsLabel(r)
}

func labelStep(r *Record) StepArgs {
	budget := r.Tenant.Settings.Labels.WithDefaults()
	return StepArgs{Capability: gate.BuyLabel, Amount: budget.Each, Currency: budget.Currency}
}

func labelRoute(r *Record) *LabelRoute {
	depot, _ := LabelDepot(r.Tenant, r.Order.Snapshot.Customer.Country)
	return &LabelRoute{Customer: r.Handling.Parcel.From, Shop: depot}
}

// LabelDay is what a shop's labels have cost today, in its budget's currency.
// The records of one transaction share it, so that each label counts those before it.
type LabelDay struct{ Spent money.Amount }

// LabelCost is what one action's label costs. Until it is bought, that is the most that it may cost.
type LabelCost struct {
	Action   ActionID       `json:"action_id"`
	Amount   money.Amount   `json:"amount"`
	Currency money.Currency `json:"currency"`
}

// approveWithinBudget approves a label in the name of whoever signed the budget, if that covers it.
// LabelDay is loaded only while the signer is in finance.
func approveWithinBudget(r *Record, action *Action) {
	budget := r.Tenant.Settings.Labels
	if len(action.Flags) == 0 && r.LabelDay != nil && r.LabelDay.Spent+budget.Each <= budget.Day {
		r.LabelDay.Spent += budget.Each
		approve(r, action, budget.SignedBy)
	}
}

// LabelEnd says when a shipment's label is to be voided, unless the carrier has scanned it by then.
type LabelEnd struct {
	Ticket   ID        `json:"ticket"`
	Shipment string    `json:"shipment"`
	At       time.Time `json:"at"`
}

// followLabel gives up the label of a ticket that has closed.
func followLabel(r *Record) {
	if r.Status == Done {
		endLabel(r)
	}
}

// endLabel takes an unused label from the customer, and asks for it to be voided now if it was bought.
func endLabel(r *Record) {
	label := r.Label()
	if label == nil || r.Handling.Parcel.Stage != "" {
		return
	}
	r.Handling.Parcel.Label.Ended = true
	aside(r, shop.TheRuntime, "label.ended", "", "")
	if label.Shipment != "" {
		r.Effects.LabelEnds = append(r.Effects.LabelEnds, LabelEnd{r.Ticket.ID, label.Shipment, r.Now})
	}
}

// keepLabel makes a file the ticket's label, in place of any other.
func keepLabel(r *Record, label Label, file Attachment) {
	endLabel(r)
	label.File, label.At = FileID(file.Content), r.Now
	r.Handling.Parcel.Label = label
	keepOurs(r, file)
}
