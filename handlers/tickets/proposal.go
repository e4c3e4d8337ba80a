package tickets

import (
	"maps"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// proposalForm is the fields of a proposal, apart from those that depend on its order: units, amounts and charges.
type proposalForm struct {
	Order     order.ID      `form:"order"`
	Reason    policy.Reason `form:"reason"`
	Note      string        `form:"note"`
	HasGoods  bool          `form:"has_goods"`
	Override  bool          `form:"override"`
	WaiveFees bool          `form:"waive_fees"`
	NoWait    bool          `form:"no_wait"`
	Shipping  bool          `form:"shipping"`
}

func propose(r *handlers.Request, ref desk.Ref) error {
	var form proposalForm
	if err := r.Form.Decode(&form); err != nil {
		return err
	}
	edit := ticket.Edit{Order: form.Order, Note: form.Note}
	lines, err := typedUnits(r, "units")
	if err != nil {
		return err
	}
	goodwill, err := typedAmount(r, "goodwill", edit.Order)
	if err != nil {
		return err
	}
	addOns, err := typedUnits(r, "add_ons")
	if err != nil {
		return err
	}
	maps.Copy(lines, addOns)
	edit.Request = quote.Request{
		Reason:   form.Reason,
		Lines:    lines,
		HasGoods: form.HasGoods,
	}
	exception := quote.Exception{
		Override:  form.Override,
		WaiveFees: form.WaiveFees,
		NoWait:    form.NoWait,
		Shipping:  form.Shipping,
		Goodwill:  goodwill,
	}
	exception.AddOns = len(addOns) > 0
	for _, charge := range order.Charges {
		exception.SetCharge(charge, r.Form.Ticked(string(charge)))
	}
	edit, err = edit.WithException(exception)
	if err != nil {
		return err
	}
	return r.Desk().Propose(r.Ctx(), ref, edit)
}
