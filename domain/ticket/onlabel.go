package ticket

import (
	"net/http"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/shop"
)

// Purchase is a label that a connector has bought, with its file.
type Purchase struct {
	Label Label
	File  Attachment
}

// shipmentMade notes the id under which a label is about to be bought. Its end is fixed first, so that no purchase
// can be forgotten, whatever becomes of its answer.
func (s liveStep) shipmentMade(id string) {
	s.State = Accepted
	s.Reference = id
	s.Problem = none
	s.RetryAt = s.r.Now
	end := LabelEnd{s.r.Ticket.ID, id, s.r.Now.Add(Days(labelDays))}
	s.r.Effects.LabelEnds = append(s.r.Effects.LabelEnds, end)
}

func (s liveStep) labelBought(bought Purchase) {
	keepLabel(s.r, bought.Label, bought.File)
	cost := LabelCost{s.action.ID, bought.Label.Price, bought.Label.Currency}
	s.r.Effects.LabelCosts = append(s.r.Effects.LabelCosts, cost)
}

// LabelAsked gives the address of a customer who was told to send goods back, and would like a label.
type LabelAsked struct{ From postal.Address }

func (e LabelAsked) apply(r *Record) error {
	if r.Why != ForReturn || !r.Allows().NewLabel() {
		return errTooLate
	}
	r.Handling.Parcel.From = e.From
	audit(r, shop.TheCustomer, "label.asked", nil, "")
	return rerun(r, shop.TheCustomer)
}

// LabelAttached gives the customer a label that a person has bought elsewhere.
type LabelAttached struct {
	By       shop.UserID
	File     Attachment
	Tracking string
}

var labelTypes = []string{"application/pdf", "image/png", "image/jpeg", "image/gif"}

func (e LabelAttached) apply(r *Record) error {
	switch {
	case !r.Allows().AttachingLabel():
		return fault.Conflict.Errorf("A label can be attached only while the returns page is open, " +
			"and the goods have yet to be sent.")
	case !slices.Contains(labelTypes, http.DetectContentType(e.File.Content)):
		return fault.Invalid.Errorf("A label is a PDF, PNG, JPEG or GIF file.")
	case len(e.Tracking) > order.MaxIDLength:
		return fault.Invalid.Errorf("A tracking number may have at most %d characters.", order.MaxIDLength)
	}
	keepLabel(r, Label{Tracking: e.Tracking}, e.File)
	audit(r, e.By, "label.attached", nil, r.Handling.Parcel.Label.File)
	if call := r.callForGoods(); call.Running() && call.BuysLabel() && call.StepAt(0).WithPerson() {
		stepAt(r, call, 0).succeed("")
		resume(r)
		return nil
	}
	return rerun(r, e.By) // its instructions are written again, with the label
}

// AttachingLabel reports whether a person can give the customer a label.
func (can Options) AttachingLabel() bool {
	r := can.r
	call := r.callForGoods()
	if call == nil || !r.Tenant.TakesReturns() || r.Handling.Parcel.Stage != "" {
		return false
	}
	beingBought := call.Running() && call.BuysLabel() && !call.StepAt(0).WithPerson() && !call.StepAt(0).Over()
	return (r.Why == ForReturn || call.Approval.Open) && !beingBought
}

// VoidOutcome is what came of asking for a label's price back.
type VoidOutcome string

// A label is NotVoided if the carrier has scanned it, or if it was never bought.
const (
	LabelVoid   VoidOutcome = "voided"
	VoidRefused VoidOutcome = "refused"
	NotVoided   VoidOutcome = ""
)

// LabelVoided says that the connector has voided an unused label, or that the carrier has refused to.
type LabelVoided struct {
	Shipment string
	Outcome  VoidOutcome
}

func (e LabelVoided) apply(r *Record) error {
	if label := &r.Handling.Parcel.Label; label.Shipment == e.Shipment && label.File != "" {
		label.Ended = true
	}
	aside(r, shop.TheRuntime, "label.voided", "", string(e.Outcome))
	return nil
}
