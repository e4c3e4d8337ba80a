package model

import (
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/policy"
)

// withReasons fills in the reasons for a refund, so that a new reason needs no edit of a prompt or a schema.
func withReasons(file []byte) string {
	var codes, explained, withoutLines []string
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
		"{{reasons without lines}}", strings.Join(withoutLines, " or "),
	).Replace(string(file))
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
