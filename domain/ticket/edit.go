package ticket

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/quote"
)

// WithException completes a person's proposal with the exception that they chose, which may be zero.
// In a request, no lines means the whole order. A person who gave no units never means that, so their proposal
// is only for what the exception adds, or it is refused.
func (e Edit) WithException(exception quote.Exception) (Edit, error) {
	noUnits := len(e.Request.Units()) == 0
	exception.NoLines = noUnits && exception.AddsMoney()
	if noUnits && !exception.NoLines && !e.Request.Reason.MoneyOnly() {
		return e, fault.Invalid.Errorf("Give at least one unit, or make an exception for shipping or goodwill.")
	}
	if exception != (quote.Exception{}) {
		e.Exception = &exception
	}
	return e, nil
}

// KeepCorrection says why the ticket cannot be kept as a regression case, if it cannot.
func (can Options) KeepCorrection() error {
	switch {
	case can.r.Handling.Edit == nil:
		return fault.Conflict.Errorf("Nobody has corrected this ticket, so its right answer is not known.")
	case can.r.Status.Queued():
		return fault.Conflict.Errorf("The correction is still being checked. Try again in a moment.")
	}
	return nil
}
