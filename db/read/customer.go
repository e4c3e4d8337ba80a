package read

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// MaxOfCustomer is the most orders, and the most tickets, on a customer's page.
const MaxOfCustomer = 100

// Customer is everything about one mail address, newest first. With no address, it is one order or one ticket.
type Customer struct {
	Email, Name string
	Orders      []order.Order
	Tickets     []Row
	People      People
	// More is set if older orders or tickets are left out.
	More bool
}

// Total is a customer's money in one currency. UnderWay is approved, or pending at a provider, and not yet confirmed.
type Total struct {
	Currency                 money.Currency
	Orders                   int
	Paid, Refunded, UnderWay money.Amount
}

// Left is what the shop keeps once all that is under way is paid.
func (t Total) Left() money.Amount { return t.Paid - t.Refunded - t.UnderWay }

// Totals adds up the orders shown, by currency.
func (c Customer) Totals() (totals []Total) {
	for _, order := range c.Orders {
		at := slices.IndexFunc(totals, func(t Total) bool { return t.Currency == order.Currency })
		if at < 0 {
			at, totals = len(totals), append(totals, Total{Currency: order.Currency})
		}
		totals[at].add(order)
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Compare(a.Currency, b.Currency) })
	return totals
}

func (t *Total) add(o order.Order) {
	t.Orders, t.Paid = t.Orders+1, t.Paid+o.Balance().Captured
	for _, r := range o.Refunds {
		if r.Status == order.Succeeded {
			t.Refunded += r.Amount
		} else if r.Status == order.Pending || r.Own != nil && r.Own.Owed {
			t.UnderWay += r.Amount
		}
	}
}

// CustomerOfTicket loads whoever placed a ticket's order or, with no order, whoever sent it.
func CustomerOfTicket(tx *db.Tx, id ticket.ID) (Customer, error) {
	r, err := db.First(tx.Tickets.Alone(db.ForReading, []ticket.ID{id}))
	switch {
	case err != nil:
		return Customer{}, err
	case r.OrderID != "":
		return CustomerOfOrder(tx, r.OrderID)
	case r.Ticket.From == order.Erased:
		return customer(tx, "", "", id)
	}
	return customer(tx, r.Ticket.From, "", id)
}

// CustomerOfOrder loads whoever placed an order.
func CustomerOfOrder(tx *db.Tx, id order.ID) (Customer, error) {
	email, err := db.First(db.Column[string](tx, `SELECT email FROM orders WHERE id = $1`, id))
	if err != nil {
		return Customer{}, err
	}
	return customer(tx, email, id, "")
}

// customer always includes the order or the ticket that the reader came from, however old it is.
func customer(tx *db.Tx, email string, orderID order.ID, from ticket.ID) (Customer, error) {
	people, err := AllPeople(tx)
	if err != nil {
		return Customer{}, err
	}
	c := Customer{Email: email, People: people}
	ids, err := db.Column[order.ID](tx, `
		SELECT id FROM orders WHERE email = $1 AND $1 <> '' ORDER BY placed_at DESC, id LIMIT $2`,
		email, MaxOfCustomer+1)
	if err != nil {
		return c, err
	}
	ids, c.More = cut(ids, MaxOfCustomer)
	if orderID != "" && !slices.Contains(ids, orderID) {
		ids = append(ids, orderID)
	}
	if c.Orders, err = merged(tx, ids); err != nil {
		return c, err
	}
	for _, order := range c.Orders {
		c.Name = cmp.Or(c.Name, order.Customer.Name)
	}
	tickets, err := db.Rows[Row](tx, `
		SELECT `+rowColumns+` FROM (SELECT * FROM tickets WHERE id = ANY (ARRAY(
			SELECT $1::text UNION ALL (SELECT id FROM tickets WHERE sender = $2 LIMIT $5)
			UNION ALL (SELECT id FROM tickets WHERE order_id = ANY($3) LIMIT $5)))
			ORDER BY received_at DESC, id DESC LIMIT $4) t`, from, email, db.Texts(ids), MaxOfCustomer+1, walkDepth)
	tickets, more := cut(tickets, MaxOfCustomer)
	c.Tickets, c.More = tickets, c.More || more
	return c, err
}
