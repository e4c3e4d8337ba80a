package views

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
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

func eventTitle(event shop.AuditEvent) string { return cmp.Or(eventWords[event], sentence(event)) }

var topicWords = map[string]string{
	"approval":   "Approvals",
	"task":       "Tasks and payments by hand",
	"step":       "Steps of actions",
	"fact":       "Facts entered by hand",
	"run":        "Investigations",
	"user":       "People and sign-ins",
	"tenant":     "Set-up",
	"difference": "Reconciliation",
	"month":      "Month end",
	"payment":    "Stopped refunds",
	"loosening":  "Loosened controls",
	"rule":       "Standing rules",
}

var controlWords = map[string]string{
	"user.roles":             "Roles",
	"user.link_allowed":      "Password link",
	"limits.tier":            "Approval limits",
	"limits.days":            "Days that limits count",
	"settings.mode":          "Mode",
	"settings.self_approval": "Self-approval",
	"settings.approval_days": "Days until an approval expires",
	"settings.trace_days":    "Days that traces are kept",
	"capability.switched":    "Switch",
	"connector.set":          "Connector",
}

var (
	controlCode = regexp.MustCompile(`^(?:chg_\w+ )?([a-z]+\.[a-z_]+):? `)
	codeOnly    = regexp.MustCompile(`^[a-z_]+$`)
	stepCode    = regexp.MustCompile(`^([a-z]+\.[a-z_]+) ([a-z]+)`)
)

// auditText puts codes and people's ids into the reader's words.
func auditText(people read.People, text string) string {
	if codeOnly.MatchString(text) {
		return sentence(text)
	}
	if found := stepCode.FindStringSubmatch(text); found != nil && gate.Capability(found[1]).Effect() != "" {
		_, what, _ := strings.Cut(found[1], ".")
		text = sentence(what) + ": " + cmp.Or(stepWords[ticket.StepState(found[2])], found[2]) + text[len(found[0]):]
	}
	return spelled(people, text)
}

// auditSides gives the lines of a record's before and after. Of two documents, it gives only what differs.
func auditSides(people read.People, e read.Event) (sides [2][]string) {
	values := [2]map[string]string{flatten("", e.Before), flatten("", e.After)}
	names := slices.AppendSeq(slices.Collect(maps.Keys(values[0])), maps.Keys(values[1]))
	slices.Sort(names)
	for i, side := range values {
		if text, plain := side[""]; plain {
			sides[i] = plainSide(people, e.AuditEntry.Event, text)
			continue
		}
		for _, name := range slices.Compact(slices.Clone(names)) {
			if name != "" && (values[0][name] != values[1][name] || name == "kind" || name == "language") {
				sides[i] = append(sides[i], sentence(name)+": "+auditText(people, cmp.Or(side[name], "none")))
			}
		}
	}
	return sides
}

// plainSide gives the lines of an event's Before or After text, where that is not a JSON document.
// For a loosening, the text begins with the id of the request and the code of the control.
func plainSide(people read.People, event shop.AuditEvent, text string) []string {
	if found := controlCode.FindStringSubmatch(text); found != nil && strings.HasPrefix(string(event), "loosening.") {
		control := cmp.Or(controlWords[found[1]], sentence(found[1]))
		rest := spelled(people, text[len(found[0]):])
		return append([]string{control}, strings.Split(rest, "\n")...)
	}
	return strings.Split(auditText(people, text), "\n")
}

// flatten names each value of a JSON object by its path. Any other text is one value.
func flatten(path, text string) map[string]string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &object) != nil {
		var list []string
		if path != "" && json.Unmarshal([]byte(text), &text) != nil && json.Unmarshal([]byte(text), &list) == nil {
			text = cmp.Or(strings.Join(list, ", "), "none")
		}
		return map[string]string{path: text}
	}
	values := map[string]string{}
	for name, value := range object {
		fieldPath := strings.TrimPrefix(strings.TrimPrefix(path+"."+name, "."), "settings.")
		maps.Copy(values, flatten(fieldPath, string(value)))
	}
	return values
}

func actorOptions(p read.AuditPage) []Option {
	ids := []shop.UserID{shop.TheRuntime, shop.TheOperator}
	for _, person := range p.People {
		ids = append(ids, person.ID)
	}
	return orAny(options(withChosen(ids, p.Filter.Actor), p.People.Name))
}

func topicOptions(p read.AuditPage) []Option {
	label := func(topic string) string { return cmp.Or(topicWords[topic], sentence(topic)) }
	all := options(withChosen(p.Cursor.Topics, p.Filter.Topic), label)
	slices.SortFunc(all, func(a, b Option) int { return cmp.Compare(a.Label, b.Label) })
	return orAny(all)
}

func olderAudit(p read.AuditPage) string {
	f := p.Filter
	return "/audit?" + url.Values{
		"who": {string(f.Actor)}, "what": {f.Topic}, "ticket": {string(f.Ticket)}, "until": {string(f.Until)},
		"before": {fmt.Sprint(p.Records[len(p.Records)-1].Seq)},
	}.Encode()
}

// spelled puts names in place of people's ids, which are all that the audit record may hold.
func spelled(people read.People, text string) string {
	for _, person := range people {
		text = strings.ReplaceAll(text, string(person.ID), person.Label())
	}
	return text
}
