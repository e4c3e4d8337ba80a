package ui

import (
	"net/url"
	"strings"

	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// VersionURL is the address of a version's page, or of something under it.
func VersionURL(version policy.Version, under ...string) string {
	return strings.Join(append([]string{"/policy/versions", url.PathEscape(string(version))}, under...), "/")
}

// The draft's three pages.
const (
	DraftURL  = "/policy/draft"
	YAMLURL   = DraftURL + "/yaml"
	ReviewURL = DraftURL + "/review"
)

// RegressionURL is the address of a regression case.
func RegressionURL(id string) string { return "/scorecards/regressions/" + id }

// ChecklistURL is the page of a new shop's first steps.
const ChecklistURL = "/start"

// TicketURL is the address of a ticket's page, or of something under it.
func TicketURL(id ticket.ID, under ...string) string {
	return strings.Join(append([]string{"/tickets", url.PathEscape(string(id))}, under...), "/")
}

// TraceURL is the address of a run's trace.
func TraceURL(id trace.ID) string { return "/traces/" + string(id) }
