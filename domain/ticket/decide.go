package ticket

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
)

// Verdict is what an approver chose.
type Verdict string

// The verdicts.
const (
	Approve        Verdict = "approve"
	Deny           Verdict = "deny"
	RequestChanges Verdict = "request_changes"
	PassToLead     Verdict = "escalate"
)

var verdictStatus = map[Verdict]ApprovalStatus{
	Approve:        Approved,
	Deny:           Refused,
	RequestChanges: ChangesRequested,
	PassToLead:     Escalated,
}

// Verdict is the decision that led to the status, or "" if none did.
func (s ApprovalStatus) Verdict() Verdict {
	for verdict, status := range verdictStatus {
		if status == s {
			return verdict
		}
	}
	return ""
}

// TurnsDown reports whether a person decided, and did not approve.
func (s ApprovalStatus) TurnsDown() bool { return s.Verdict() != "" && s != Approved }

// MaxNote is the longest note or question, in bytes.
const MaxNote = 4000

// Decision is a person's answer to the action whose hash they saw.
type Decision struct {
	Action  ActionID
	Verdict Verdict
	Hash    sha.Hash
	Note    string
	// Batched is set if the person took it together with others, and so did not see its panel.
	Batched bool
}

// Check refuses a decision that is malformed.
func (d Decision) Check() error {
	if len(d.Note) > MaxNote {
		return fault.Invalid.Errorf("A note may have at most %d bytes.", MaxNote)
	}
	return fault.OneOf("decision", d.Verdict, []Verdict{Approve, Deny, RequestChanges, PassToLead})
}

// HadAHand reports whether the person edited the proposal, or typed in a fact under it.
func (r *Record) HadAHand(user shop.UserID) bool {
	return slices.Contains(r.Memory.Editors, user) || r.Order != nil && slices.Contains(r.Order.Typists, user)
}

// MayApprove refuses a person who lacks the role, or whom the money's Stake bars.
func (r *Record) MayApprove(p shop.Person, action *Action) error {
	if err := p.Must(action.Approver); err != nil || !action.Kind.Money() {
		return err
	}
	if r.Tenant.Settings.CountsTotals() && r.Totals == nil {
		return errors.New("the limits cannot be judged without the customer's total")
	}
	return r.Stake(action).refusal(p.ID, r.Tenant.Settings)
}

// Decide applies a decision. A person who lacks the role changes nothing. Any other refusal decides nothing,
// but the checks may find that the approval has expired or that the order has changed, and that is saved.
func (r *Record) Decide(p shop.Person, d Decision, writer notice.Writer) error {
	action := r.Action(d.Action)
	if err := p.Must(action.Approver); err != nil {
		return err
	}
	if err := r.decidable(action, p.ID, d); err != nil {
		return err
	}
	note := Text(strings.TrimSpace(d.Note))
	if d.Verdict == Approve {
		if err := r.MayApprove(p, action); err != nil {
			return err
		}
		if err := r.approvable(); err != nil {
			return err
		}
		r.Note(p.ID, note)
		if r.NeedsTwo(action) && action.Approval.FirstBy == "" {
			r.approveFirst(action, p.ID)
		} else {
			r.approve(action, p.ID)
		}
		return nil
	}

	tellsCustomer := d.Verdict == Deny && action.Kind.Money() && note != "" && !r.Drafts()
	if err := notice.CheckWords(note); err != nil && tellsCustomer {
		return err
	}
	r.Note(p.ID, note)
	r.decided(action, p.ID, verdictStatus[d.Verdict])
	action.Finish()
	r.Wakes = false
	switch {
	case d.Verdict == PassToLead:
		r.Escalate(gate.Lead, SentToLead, note, High)
	case d.Verdict == RequestChanges:
		r.Escalate(gate.Support, ChangesAsked, note, Normal)
		if edit := r.Memory.Edit; edit != nil && r.Assignee == "" {
			r.Assign(shop.TheRuntime, edit.By)
		}
	case tellsCustomer:
		text := r.Write(writer, notice.Denied, notice.Facts{Reason: note})
		return r.Send(p.ID, Outgoing{Kind: notice.Denied, Text: text})
	case action.Notice == notice.Correction:
		r.Follow()
	default:
		r.Escalate(gate.Support, NotApproved, note, Normal)
	}
	return nil
}

func (r *Record) decidable(action *Action, by shop.UserID, d Decision) error {
	r.Expire()
	if action.Pending() {
		r.Refresh()
	}
	switch status := action.Approval.Status; {
	case status == Expired:
		return fault.Conflict.Errorf("This approval expired, and the ticket is back with support.")
	case status == Voided:
		return fault.Conflict.Errorf("This approval is void: " +
			"the policy, the proposal or the order changed after it was asked for.")
	case status != Pending:
		return fault.Conflict.Errorf("This was decided already: %s.", strings.ReplaceAll(string(status), "_", " "))
	case d.Hash != action.Hash:
		return fault.Conflict.Errorf("The hash is not that of this action. Look at the action again before you decide.")
	case by == action.Approval.FirstBy:
		return errApprovedFirst
	case d.Batched && d.Verdict == Approve && !Ordinary(action.Kind, action.Flags):
		return fault.Conflict.Errorf("Only a refund with nothing unusual can be approved in a batch. " +
			"Open this one, and decide it by itself.")
	}
	return nil
}

func (r *Record) approvable() error {
	switch {
	case r.Drafts():
		return fault.Conflict.Errorf("The shop is in draft-only mode, so nothing can be approved.")
	case r.Memory.Unread:
		return fault.Conflict.Errorf("The customer has replied. Someone must read the reply before this is approved.")
	}
	return nil
}

// approveFirst records the first of two approvals. The action stays pending until someone else gives the second.
func (r *Record) approveFirst(action *Action, by shop.UserID) {
	r.count(action)
	action.Approval.FirstBy = by
	action.Approval.FirstAt = r.Now
	action.Approval.FirstHash = action.Hash
	r.Audit(by, "approval.first_of_two", action, string(Pending))
}

// VoidFirstApproval drops the request to which a person gave the first of two approvals, and asks anew.
func (r *Record) VoidFirstApproval(by shop.UserID) {
	theirs := func(a *Action) bool { return a.Approval.Halfway() && a.Approval.FirstBy == by }
	if r.Last(theirs) == nil {
		return
	}
	r.Drop(shop.TheRuntime, theirs)
	if r.Busy() != nil {
		r.Follow()
	} else if r.Rerun(shop.TheRuntime) != nil {
		r.Escalate(gate.Support, ApprovalExpired, "Its first approver has left finance.", High)
	}
}

// ByStandingRule marks a rule's approval on the trace.
const ByStandingRule gate.Reason = "by_standing_rule"

// ApproveByRule records a standing rule's approval. The rule has judged the action; see package auto.
func (r *Record) ApproveByRule(action *Action, rule shop.UserID) {
	decision := len(r.Changes.Trace)
	r.approve(action, rule)
	r.Changes.Trace[decision].Reason = ByStandingRule
}

func (r *Record) approve(action *Action, by shop.UserID) {
	r.count(action)
	action.Approval.ApprovedHash = action.Hash
	action.Approval.SelfApproved = action.Kind.Money() && r.HadAHand(by)
	r.decided(action, by, Approved)
	r.Memory.Policy = cmp.Or(r.Memory.Policy, action.Policy)
	if action.Kind.Money() {
		r.Wakes, r.Memory.Moved = false, nil
	}
	r.Resume()
}

func (r *Record) decided(action *Action, by shop.UserID, status ApprovalStatus) {
	action.Approval.Status = status
	action.Approval.DecidedBy = by
	action.Approval.DecidedAt = r.Now
	event := shop.AuditEvent("approval." + status)
	if action.Approval.SelfApproved {
		event = "approval.self_approved"
	}
	r.Audit(by, event, action, string(status))
	r.Changes.Trace.Add(trace.Event{Span: trace.Approval, Tool: action.Main().Capability, Status: trace.Status(status)})
}

// Expire sends an approval that nobody decided in time back to support's queue.
func (r *Record) Expire() {
	for _, action := range r.Actions {
		if action.Pending() && !r.Now.Before(action.Approval.ExpiresAt) {
			r.decided(action, shop.TheRuntime, Expired)
			action.Finish()
			if r.Busy() != nil {
				r.Follow()
			} else {
				r.Escalate(gate.Support, ApprovalExpired, "", High)
			}
		}
	}
}
