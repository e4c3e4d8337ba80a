package notice

import "github.com/refundry/refundry/domain/seen"

// Seen is what a template's form rests on. Saving would also withdraw an approval in advance.
func (t Template) Seen() seen.Fields {
	approval := seen.Field{Name: "approval", Label: "Its approval in advance", Value: t.ApprovedBy, Words: "given"}
	if t.ApprovedBy == "" {
		approval.Words = "withdrawn"
	}
	return seen.Fields{approval, {Name: "saved", Label: "The saved text", Value: t.Text, Words: "\n\n" + t.Text}}
}
