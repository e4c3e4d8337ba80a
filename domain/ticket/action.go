package ticket

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
)

// ActionID names an action, and its one approval.
type ActionID string

// NewID returns a prefixed id that sorts by time, which keeps indexes compact.
func NewID[T ~string](prefix string, now time.Time) T {
	return T(fmt.Sprintf("%s_%011x%s", prefix, now.UnixMilli(), strings.ToLower(rand.Text()[:13])))
}

// Kind is what an action is for.
type Kind string

// A Message's occasion is in Args.Notice.
const (
	Refund    Kind = "refund"
	Void      Kind = "void"
	Intercept Kind = "intercept"
	StopGoods Kind = "stop_goods"
	Message   Kind = "message"
)

// Money reports whether actions of this kind move money.
func (k Kind) Money() bool { return k == Refund || k == Void }

// Args is everything that an approval covers. Its JSON is hashed, shown and executed.
type Args struct {
	ID       ActionID       `json:"id"`
	Kind     Kind           `json:"kind"`
	Notice   notice.Kind    `json:"notice,omitempty"`
	Tenant   shop.TenantID  `json:"tenant"`
	Ticket   ID             `json:"ticket"`
	Order    order.ID       `json:"order,omitempty"`
	Customer string         `json:"customer,omitempty"`
	Approver gate.Role      `json:"approver"`
	Gate     gate.Decision  `json:"gate"`
	Policy   policy.Version `json:"policy_version,omitempty"`
	Trace    trace.ID       `json:"trace_id,omitempty"`
	Quote    quote.Quote    `json:"quote,omitzero"`
	Record   []notice.Entry `json:"reported_status,omitempty"`
	Flags    []quote.Flag   `json:"flags,omitempty"`
	Trust    Trust          `json:"trust,omitempty"`
	Steps    []StepArgs     `json:"steps"`
	// Earlier is what the order had had refunded when this money was asked for.
	Earlier money.Amount `json:"refunded_earlier,omitempty"`
	Often   Often        `json:"refunds_often,omitzero"`
	// Digest is of Facts, which are kept so that a change can be shown.
	Digest sha.Hash        `json:"order_digest,omitempty"`
	Facts  order.Statement `json:"order_facts,omitzero"`
	// Reported and Payments are what each refund and payment stood at, by which a later report of this money is known.
	Reported order.Standing                   `json:"reported_refunds,omitempty"`
	Payments map[order.PaymentID]money.Amount `json:"payments,omitempty"`
}

// StepArgs is one effect with all its arguments. Amount is in minor units.
type StepArgs struct {
	Capability gate.Capability  `json:"capability"`
	Key        string           `json:"idempotency_key"`
	Lines      order.Units      `json:"lines,omitempty"`
	Shipment   order.ShipmentID `json:"shipment,omitempty"`
	Payment    order.PaymentID  `json:"payment,omitempty"`
	Method     string           `json:"method,omitempty"`
	Amount     money.Amount     `json:"amount,omitempty"`
	Currency   money.Currency   `json:"currency,omitempty"`
	// Recipient and Text are salted digests of the values in Personal.
	Recipient sha.Hash `json:"recipient,omitempty"`
	Text      sha.Hash `json:"text,omitempty"`
}

// Money reports whether the step moves money.
func (s StepArgs) Money() bool { return s.Capability.Effect() == gate.Money }

// Personal is the part of an action that can be erased without breaking its hash.
type Personal struct {
	Salt      string          `json:"salt"`
	Recipient string          `json:"recipient"`
	Text      string          `json:"text"`
	Language  notice.Language `json:"language,omitempty"`
}

func (p Personal) digest(value string) sha.Hash { return sha.Of([]byte(p.Salt + value)) }

// Action is an immutable set of steps, with its approval and its progress.
type Action struct {
	Args
	Bytes    json.RawMessage
	Hash     sha.Hash
	Personal Personal
	Approval Approval
	// Progress has one entry for each of Steps once the action has begun, and none before.
	Progress []Step
}

// seal gives the action its notice, its keys and its hash. After that nothing in Args may change.
// earlier are the other actions on its order.
func (a *Action) seal(earlier []*Action) error {
	if a.Personal.Text != "" {
		a.Personal.Salt = rand.Text()
		a.Steps = append(a.Steps, StepArgs{
			Capability: gate.SendMessage,
			Recipient:  a.Personal.digest(a.Personal.Recipient),
			Text:       a.Personal.digest(a.Personal.Text),
		})
	}
	a.giveKeys(earlier)
	bytes, err := json.Marshal(a.Args)
	a.Bytes, a.Hash = bytes, sha.Of(bytes)
	return err
}

// Intact reports whether the bytes and the personal values are those that the hash covers.
func (a *Action) Intact() bool {
	return sha.Of(a.Bytes) == a.Hash && !slices.ContainsFunc(a.Steps, func(s StepArgs) bool {
		return s.Capability == gate.SendMessage &&
			(s.Recipient != a.Personal.digest(a.Personal.Recipient) || s.Text != a.Personal.digest(a.Personal.Text))
	})
}

// Main is the step that the action is named for: its first that moves money, or else its first.
func (a *Action) Main() StepArgs { return a.Steps[max(0, slices.IndexFunc(a.Steps, StepArgs.Money))] }

// ApprovalStatus is what became of a request for approval.
type ApprovalStatus string

// Voided means that an edit or a new fact overtook the action before any step began.
const (
	Pending          ApprovalStatus = "pending"
	Approved         ApprovalStatus = "approved"
	Refused          ApprovalStatus = "denied"
	ChangesRequested ApprovalStatus = "changes_requested"
	Escalated        ApprovalStatus = "escalated"
	Expired          ApprovalStatus = "expired"
	Voided           ApprovalStatus = "void"
)

// Approval is the request for a decision on one action, and that decision.
type Approval struct {
	Status ApprovalStatus `json:"status"`
	// Open is set until the action has finished or is dropped.
	Open bool `json:"open"`
	// Holds is set while a money action is its order's only one: until its money's outcome is recorded.
	Holds       bool        `json:"holds"`
	RequestedAt time.Time   `json:"requested_at"`
	ExpiresAt   time.Time   `json:"expires_at"`
	DecidedAt   time.Time   `json:"decided_at,omitzero"`
	DecidedBy   shop.UserID `json:"decided_by,omitempty"`
	// ApprovedHash is the hash that the approver saw.
	ApprovedHash sha.Hash `json:"approved_hash,omitempty"`
	SelfApproved bool     `json:"self_approved"`
	// FirstBy gave the first of two approvals, to FirstHash. The status stays pending until someone else decides.
	FirstBy   shop.UserID `json:"first_by,omitempty"`
	FirstAt   time.Time   `json:"first_at,omitzero"`
	FirstHash sha.Hash    `json:"first_hash,omitempty"`
	// Stopped says why a person stopped approved money, of which a part may have left already.
	Stopped HoldReason `json:"stopped,omitempty"`
}

// Halfway reports whether one person has approved, and a second is awaited.
func (a Approval) Halfway() bool { return a.Status == Pending && a.FirstBy != "" }

// Approvers lists who approved, in the order in which they did.
func (a Approval) Approvers() []shop.UserID {
	var users []shop.UserID
	if a.FirstBy != "" {
		users = append(users, a.FirstBy)
	}
	if a.ApprovedHash != "" {
		users = append(users, a.DecidedBy)
	}
	return users
}

// Pending reports whether the action waits for a decision.
func (a *Action) Pending() bool { return a.Approval.Status == Pending }

// Running reports whether the action is approved and has not finished.
func (a *Action) Running() bool { return a.Approval.Status == Approved && a.Approval.Open }

// Finish ends the action, and lets go of its order.
func (a *Action) Finish() { a.Approval.Open, a.Approval.Holds = false, false }
