package notice

import "regexp"

// wordings finds the two wordings in a phrase with an amount: "[with the figure|without it]".
var wordings = regexp.MustCompile(`\[([^|\]]*)\|([^\]]*)\]`)

// chooseWording picks a phrase's wording. A converted order's notices name no figure, because the customer receives
// another one, in the currency that they paid in.
func (w filler) chooseWording(phrase string) string {
	if w.Order.Converted {
		return wordings.ReplaceAllString(phrase, "$2")
	}
	return wordings.ReplaceAllString(phrase, "$1")
}
