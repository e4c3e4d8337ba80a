package ticket

import (
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// maxTyped bounds the history of one order's typed facts.
const maxTyped = 200

var errTooManyTyped = fault.TooMany.Errorf("An order can have at most %d facts entered by hand.", maxTyped)

// Enter adds a fact that a person typed, under their name, and makes them one of the order's typists.
func (o *Order) Enter(by shop.UserID, now time.Time, fact order.Typed) {
	o.witness(by, now, fact)
	o.typedBy(by)
}

// witness adds a fact under a person's name, and does not make them a typist.
func (o *Order) witness(by shop.UserID, now time.Time, fact order.Typed) {
	fact.ID = NewID[order.TypedID]("fact", now)
	fact.Entered = order.Signature{By: string(by), At: now}
	o.Facts.Enter(fact)
	o.Amended = true
}

func (o *Order) typedBy(user shop.UserID) {
	o.Typists = withUser(o.Typists, user)
	o.Amended = true
}

// Typed lists the facts that people typed, oldest first.
func (o *Order) Typed() []order.Typed {
	if len(o.Typists) == 0 {
		return o.Facts.Typed // whatever else looks typed came from a carrier
	}
	return o.Facts.AllTyped()
}
