// Package gate is the registry of capabilities, and the one place that decides who may use them.
// It is pure, and imports nothing of ours.
package gate

import (
	"slices"
	"time"
)

// Capability names something that the agent or the runtime can do.
type Capability string

// The capabilities. Agent is the switch for the agent as a whole.
const (
	Agent          Capability = "support_refund_agent"
	LookupOrder    Capability = "orders.lookup_order"
	PaymentSummary Capability = "payments.get_summary"
	RetrievePolicy Capability = "refund_policy.retrieve"
	CheckWindow    Capability = "refund_policy.check_window"
	QuoteRefund    Capability = "refunds.quote"
	CreateDraft    Capability = "refunds.create_draft"
	Intercept      Capability = "logistics.intercept"
	BuyLabel       Capability = "logistics.buy_label"
	CancelLines    Capability = "orders.cancel_lines"
	IssueRefund    Capability = "refunds.issue_refund"
	IssueCredit    Capability = "refunds.issue_credit"
	SendGoods      Capability = "orders.send_goods"
	VoidPayment    Capability = "payments.void"
	SendMessage    Capability = "email.send_customer_message"
	Finalize       Capability = "tickets.finalize"
	EscalateTicket Capability = "tickets.escalate"
)

// Effect is what a capability can change.
type Effect string

// The classes of effect.
const (
	Read     Effect = "read"
	Draft    Effect = "draft"
	Goods    Effect = "goods"
	Money    Effect = "money"
	Outbound Effect = "outbound"
	State    Effect = "state"
)

// Role is what a person may do. One person may hold several.
type Role string

// The roles.
const (
	Support Role = "support"
	Finance Role = "finance"
	Lead    Role = "lead"
	Admin   Role = "admin"
	// Warehouse receives returned parcels, and sees no money.
	Warehouse Role = "warehouse"
)

// Roles lists every role.
var Roles = []Role{Support, Finance, Lead, Admin, Warehouse}

// Entry describes a capability. Approvers is empty where none is needed.
type Entry struct {
	Name      Capability
	Effect    Effect
	Owner     Role
	Timeout   time.Duration
	Approvers []Role
	Does      string
}

const (
	quick = time.Second
	call  = 10 * time.Second
)

// Registry lists every capability. The gate denies any other.
var Registry = []Entry{
	{Agent, Draft, Lead, 5 * time.Minute, nil, "Investigates tickets"},
	{LookupOrder, Read, Support, quick, nil, "Reads the sender's orders, or one that support linked"},
	{PaymentSummary, Read, Finance, quick, nil, "Reads what was paid and refunded, with identifiers masked"},
	{RetrievePolicy, Read, Lead, quick, nil, "Reads the policy"},
	{CheckWindow, Read, Lead, quick, nil, "Counts the days since delivery"},
	{QuoteRefund, Read, Finance, quick, nil, "Works out an amount"},
	{CreateDraft, Draft, Lead, quick, nil, "Drafts a refund or a denial"},
	{Intercept, Goods, Support, call, []Role{Support, Finance}, "Stops a parcel on its way"},
	{BuyLabel, Goods, Support, call, []Role{Support, Finance}, "Buys a return label, and voids it if it is not used"},
	{CancelLines, Goods, Support, call, []Role{Support, Finance}, "Cancels goods that have not shipped"},
	{IssueRefund, Money, Finance, call, []Role{Finance}, "Sends money back"},
	{IssueCredit, Money, Finance, call, []Role{Finance}, "Issues store credit"},
	{SendGoods, Goods, Finance, call, []Role{Support, Finance}, "Sends new goods, as an exchange or a replacement"},
	{VoidPayment, Money, Finance, call, []Role{Finance}, "Releases a payment that was never captured"},
	{SendMessage, Outbound, Support, call, []Role{Support, Finance, Lead}, "Sends an approved text to the customer"},
	{Finalize, State, Lead, quick, nil, "Closes a ticket whose action has finished"},
	{EscalateTicket, State, Lead, quick, nil, "Puts a ticket in a person's queue"},
}

// Entry looks the capability up.
func (c Capability) Entry() (Entry, bool) {
	for _, entry := range Registry {
		if entry.Name == c {
			return entry, true
		}
	}
	return Entry{}, false
}

// Effect is the capability's class, or empty if there is no such capability.
func (c Capability) Effect() Effect {
	entry, _ := c.Entry()
	return entry.Effect
}

// Remedying lists the capabilities that give a customer a remedy. Switching IssueRefund off stops them all.
var Remedying = []Capability{IssueRefund, IssueCredit, SendGoods}

// Pays reports whether the capability gives a customer anything of value: money, credit or new goods.
func (c Capability) Pays() bool { return c.Effect() == Money || slices.Contains(Remedying, c) }
