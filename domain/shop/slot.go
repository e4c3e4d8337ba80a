package shop

import "slices"

// Slot is the job that a connector does. A tenant has at most one connector in each.
type Slot string

// The slots.
const (
	Store    Slot = "store"    // where orders come from
	Payments Slot = "payments" // refunds the payments that the store does not
	Remedies Slot = "remedies" // issues credit and sends new goods, in the store's place
	Carrier  Slot = "carrier"  // sells return labels, and tracks their parcels
	Helpdesk Slot = "helpdesk"
	Inbox    Slot = "inbox"
	Mail     Slot = "mail"
	Events   Slot = "events"
)

// Slots lists them in the order in which they are offered a step. Only the first that accepts it carries it out.
var Slots = []Slot{Remedies, Store, Payments, Carrier, Helpdesk, Inbox, Mail, Events}

// Setups has the id of each filled slot's set-up, so that a transaction need not look up the connectors that it knows.
type Setups map[Slot]string

// Has reports whether the shop has a connector in any of the slots.
func (t *Tenant) Has(slots ...Slot) bool {
	return slices.ContainsFunc(slots, func(slot Slot) bool { return t.Connectors[slot] != "" })
}
