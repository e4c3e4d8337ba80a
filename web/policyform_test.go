package web_test

import (
	"html"
	"net/http"
	"testing"

	"github.com/refundry/refundry/domain/gate"
)

func TestThePolicyFormNamesTheFieldThatItRefuses(t *testing.T) {
	lead := newConsole(t).staff("lee", gate.Lead)
	for field, want := range map[string]string{
		"assume":        `Without tracking, days until delivery is assumed: "-14" is not a whole number`,
		"dates":         `Holidays: "-14" is not a date`,
		"working_dates": `Dates worked although they are rest days: "-14" is not a date`,
		"0.within_days": `clause late: Asked within days of delivery: "-14" is not a whole number`,
		"0.refund_days": `clause late: Refund due within days: "-14" is not a whole number`,
		"0.placed_from": `clause late: Ordered from: "-14" is not a date`,
		"0.placed_to":   `clause late: Ordered until: "-14" is not a date`,
		"0.return_fee":  `clause late: Return fee: write one`,
	} {
		lead.post("/policy/draft", "zone", "UTC", "clause", "0", "0.id", "late", field, "-14").
			is(http.StatusUnprocessableEntity, html.EscapeString(want))
	}
}
