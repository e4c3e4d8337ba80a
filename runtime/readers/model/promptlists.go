package model

import (
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/policy"
)

// withLists fills in the reasons and the remedies, so that a new one needs no edit of a prompt or a schema.
func withLists(file string) string {
	var codes, explained, withoutLines, remedyCodes, remedies []string
	for _, remedy := range policy.Remedies {
		remedyCodes = append(remedyCodes, strconv.Quote(string(remedy)))
		remedies = append(remedies, "`"+string(remedy)+"` ("+remedy.Hint()+")")
	}
	for _, reason := range policy.Reasons {
		codes = append(codes, strconv.Quote(string(reason)))
		if reason != policy.ChangedMind {
			explained = append(explained, explain(reason))
		}
		if reason.MoneyOnly() {
			withoutLines = append(withoutLines, asCode(reason))
		}
	}
	explained = append(explained, "or else "+explain(policy.ChangedMind))
	return strings.NewReplacer(
		"{{reason codes}}", strings.Join(codes, ", "),
		"{{reasons}}", wrapItem(strings.Join(explained, ", ")),
		"{{remedy codes}}", strings.Join(remedyCodes, ", "),
		"{{remedies}}", wrapItem(strings.Join(remedies, ", ")),
		"{{reasons without lines}}", strings.Join(withoutLines, " or "),
	).Replace(file)
}

func asCode(reason policy.Reason) string { return "`" + string(reason) + "`" }

func explain(reason policy.Reason) string {
	if reason.Hint() == "" {
		return asCode(reason)
	}
	return asCode(reason) + " (" + reason.Hint() + ")"
}

// wrapItem breaks the text of a list item into indented lines, like the prompt's other items.
func wrapItem(text string) string {
	const width, indent = 106, "  "
	var wrapped strings.Builder
	column := len("- `reason`:")
	for _, word := range strings.Fields(text) {
		gap := " "
		column += len(gap + word)
		if column > width {
			gap, column = "\n"+indent, len(indent+word)
		}
		wrapped.WriteString(gap + word)
	}
	return strings.TrimSpace(wrapped.String())
}
