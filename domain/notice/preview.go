package notice

import (
	"sync"
	"time"

	"github.com/refundry/refundry/domain/refund"
)

// examplePolicy is the plain pack, whose clauses are in every language.
var examplePolicy = sync.OnceValue(func() *refund.Policy {
	source, _ := refund.Plain.Source()
	policy, _ := refund.ParsePolicy(source)
	return policy
})

// Preview fills a template with an invented order, on which every field has something to say.
func (w Writer) Preview(t Template) Letter {
	const amount = 114_00
	day := time.Date(2027, 3, 8, 0, 0, 0, 0, time.UTC)
	lamps := refund.QuotedLine{Name: "Desk Lamp", Units: 2, Clause: "changed-mind", Waits: refund.ForReturn}
	facts := Facts{
		Language: t.Language, Policy: examplePolicy(), Date: day, Reason: "[…]",
		Order: refund.Order{Number: "#1001", Currency: "USD", Customer: refund.Customer{Name: "Ana Example"}},
		Quote: refund.Quote{
			Amount:    amount,
			ReturnFee: 6_00,
			Clauses:   []refund.ClauseID{"changed-mind"},
			Tenders:   []refund.Tender{{Amount: amount}},
			Lines:     []refund.QuotedLine{lamps},
			Denied:    []refund.QuotedLine{{Name: "Wool Scarf", Units: 1, Clause: "final-sale"}},
		},
	}
	switch t.Kind {
	case Denied:
		facts.Quote = refund.Quote{Outcome: refund.Deny, Clauses: []refund.ClauseID{"too-late"}}
	case Status:
		facts.Record = []Entry{{Amount: amount, Status: refund.Succeeded, At: day}}
	}
	w.Templates = Templates{t}
	return w.letter(t.Kind, facts)
}
