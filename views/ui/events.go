package ui

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// eventWords has the events whose own name would not do as a sentence.
var eventWords = map[shop.AuditEvent]string{
	"approval.requested":         "Asked for approval",
	"approval.approved":          "Approved",
	"approval.self_approved":     "Approved their own proposal",
	"approval.denied":            "Denied",
	"approval.changes_requested": "Requested changes",
	"approval.escalated":         "Escalated to a lead",
	"approval.first_of_two":      "Approved, as the first of two",
	"run.finished":               "Investigated",
	"ticket.rerun":               "Sent to be investigated again",
	"ticket.reply":               "The customer replied",
	"step.answered":              "The provider answered",
	"step.unknown":               "The outcome is unknown",
	"step.failed_later":          "The refund failed later",
	"task.claimed":               "Claimed a payment",
	"task.unclaimed":             "Put a payment back",
	"task.paid":                  "Paid by hand",
	"payment.stopped":            "Stopped the refund",
	"task.already_paid":          "Found it paid already",
	"task.failed":                "Found that it failed",
	"task.given_up":              "Gave a task up",
	"fact.shipment":              "Recorded a parcel",
	"fact.return":                "Recorded a return",
	"fact.payment":               "Recorded a capture or a dispute",
	"fact.refund_explained":      "Said what a refund was for",
	"fact.refund_elsewhere":      "Recorded a refund made elsewhere",
	"fact.refund_identified":     "Said whose refund it is",
	"fact.total_lowered":         "Lowered the shop's refunded total",
	"task.route_corrected":       "Corrected where it was paid",
	"task.reference_corrected":   "Corrected a payment's reference",
	"fact.withdrawn":             "Withdrew a fact",
	"return.noticed":             "Goods came back",
	"return.confirmed":           "Confirmed what came back",
	"loosening.requested":        "Asked to loosen a control",
	"loosening.confirmed":        "Agreed to loosen a control",
	"loosening.exempt":           "Loosened a control without a second person",
	"limits.tier":                "Changed a limit",
	"limits.goods":               "Changed support's limit on goods",
	"limits.labels":              "Signed the budget for labels",
	"settings.returns_page":      "Opened or closed the returns page",
	"request.confirmed":          "Confirmed the request by the mailed link",
	"request.stated":             "Stated the request on the returns page",
	"parcel.scanned":             "News from the carrier",
	"parcel.opened":              "Opened the parcel",
	"label.asked":                "Asked for a label",
	"label.attached":             "Attached a label",
	"label.ended":                "Gave the unused label up",
	"label.voided":               "Asked for the label's price back",
	"catalogue.imported":         "Imported products",
	"catalogue.removed":          "Removed the catalogue",
	"ticket.language":            "Chose the notices' language",
	"limits.days":                "Changed the limits' days",
	"settings.mode":              "Changed the mode",
	"rule.left_to_finance":       "Left it to finance",
	"proposal.made_outside":      "An outside agent proposed",
	"user.sign_in_failed":        "A sign-in failed",
	"user.signed_out":            "Signed out",
	"user.password_set":          "Set a password",
	"tenant.added":               "Set the shop up",
	"user.roles":                 "Changed roles",
	"user.signed_in":             "Signed in",
}

// EventTitle names an audit event in the reader's words.
func EventTitle(event shop.AuditEvent) string { return cmp.Or(eventWords[event], Sentence(event)) }

var (
	// ControlCode finds the code of the control at the start of an audit text.
	ControlCode = regexp.MustCompile(`^(?:chg_\w+ )?([a-z]+\.[a-z_]+):? `)
	codeOnly    = regexp.MustCompile(`^[a-z_]+$`)
	stepCode    = regexp.MustCompile(`^([a-z]+\.[a-z_]+) ([a-z]+)`)
)

// AuditText puts codes and people's ids into the reader's words.
func AuditText(people read.People, text string) string {
	if codeOnly.MatchString(text) {
		return Sentence(text)
	}
	if found := stepCode.FindStringSubmatch(text); found != nil && gate.Capability(found[1]).Effect() != "" {
		_, what, _ := strings.Cut(found[1], ".")
		text = Sentence(what) + ": " + cmp.Or(StepWords[ticket.StepState(found[2])], found[2]) + text[len(found[0]):]
	}
	return Spelled(people, text)
}
