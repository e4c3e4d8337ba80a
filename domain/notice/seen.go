package notice

import "github.com/refundry/refundry/domain/seen"

// Seen lists what a person saw when they opened the template's form, so that a stale form can be refused.
// The approval is included, because saving withdraws it.
func (t Template) Seen() seen.Fields {
	approval := seen.Field{Name: "approval", Label: "Its approval in advance", Value: t.ApprovedBy, Words: "given"}
	if t.ApprovedBy == "" {
		approval.Words = "withdrawn"
	}
	return seen.Fields{approval, {Name: "saved", Label: "The saved text", Value: t.Text, Words: "\n\n" + t.Text}}
}
