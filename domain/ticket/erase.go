package ticket

import (
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// Erasure is what erasing one customer touches.
type Erasure struct {
	Email   string
	Orders  []order.ID
	Tickets []ID
	// Linked came from other addresses, about the customer's orders. Open will be closed without a notice.
	Linked, Open []ID
	// Owing have money under way. Over an incident of each of Holding, a capability is off.
	Owing, Holding []ID
}

// PlanErasure sorts a customer's tickets.
func PlanErasure(email string, orders []order.ID, records []*Record) Erasure {
	e := Erasure{Email: email, Orders: orders}
	for _, r := range records {
		note := func(list *[]ID, applies bool) {
			if applies {
				*list = append(*list, r.Ticket.ID)
			}
		}
		note(&e.Tickets, true)
		note(&e.Linked, r.Ticket.From != email)
		note(&e.Open, r.Status != Done)
		note(&e.Owing, r.owesMoney())
	}
	return e
}

// Obstacle says why the customer cannot be erased yet, or is "".
func (e Erasure) Obstacle() string {
	switch {
	case len(e.Owing) > 0:
		return fmt.Sprintf("Money for this customer is under way, on ticket %s. Finish or close that first.",
			e.Owing[0])
	case len(e.Holding) > 0:
		// Once the ticket is erased, the incident's regression case would pass whatever the agent does.
		return fmt.Sprintf("A capability is switched off over an incident on ticket %s. A lead must settle that first.",
			e.Holding[0])
	}
	return ""
}

// owesMoney reports whether money for the ticket is asked for, promised, or not yet confirmed.
func (r *Record) owesMoney() bool {
	return slices.Contains([]Why{ForReturn, ForDelivery, ForOtherRefund}, r.Why) || r.Last(func(a *Action) bool {
		return a.Approval.Open && (a.Kind != Message || a.Quote.Amount > 0) && a.MoneyStatus() != Succeeded
	}) != nil
}

// Erase closes the ticket, and leaves of it only what is listed here, so that a field added later is erased too.
func (r *Record) Erase(by shop.UserID) error {
	if r.Status != Done {
		if err := r.Close(by, Withdrawn); err != nil {
			return err
		}
	}
	erasedOn := r.Now.In(r.Tenant.Settings.Zone.Location()).Format("2 Jan 2006")
	r.Ticket = Ticket{
		ID:         r.Ticket.ID,
		From:       order.Erased,
		ReceivedAt: r.Ticket.ReceivedAt,
		Subject:    order.Erased,
		Order:      string(r.OrderID),
	}
	r.Summary = Summary{
		Order:    r.Summary.Order,
		Reason:   r.Summary.Reason,
		Amount:   r.Summary.Amount,
		Currency: r.Summary.Currency,
	}
	r.Memory = Memory{
		Held:       r.Memory.Held,
		Policy:     r.Memory.Policy,
		Editors:    r.Memory.Editors,
		Seen:       r.Memory.Seen,
		SeenPolicy: r.Memory.SeenPolicy,
		Spent:      r.Memory.Spent,
		Reversed:   r.Memory.Reversed,
		Arrivals:   r.Memory.Arrivals,
		Label:      words.Plain("This customer's personal data was erased on " + erasedOn + ". The money record stays."),
	}
	r.Detail = words.Plain("")
	r.Audit(by, "ticket.erased", nil, "")
	return nil
}
