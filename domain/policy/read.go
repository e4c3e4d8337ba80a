package policy

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/refundry/refundry/domain/fault"
)

// Parse reads a policy from YAML, of which JSON is a part. Its errors name the line.
func Parse(source []byte) (*Policy, error) {
	if len(source) > MaxPolicyBytes {
		return nil, fault.Invalid.Errorf("a policy may be at most %d KiB", MaxPolicyBytes>>10)
	}
	var p Policy
	document, err := parseYAML(source)
	if fault.CodeOf(err) == fault.Invalid {
		return nil, err
	}
	if err == nil {
		// Strict, because a misspelt condition would otherwise match everything.
		err = yaml.NodeToValue(document, &p, yaml.Strict(), yaml.UseJSONUnmarshaler())
	}
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return nil, invalidAt(located.GetToken(), plainYAML(located, source))
	} else if err != nil {
		// Our own types refuse a value without knowing its place, but they quote it.
		return nil, fault.Invalid.Errorf("line %d: %s", lineQuoted(source, err.Error()), err)
	}
	if path, err := p.check(); err != nil {
		return nil, fault.Invalid.Errorf("line %d: %s", lineAt(document, path), err)
	}
	return &p, nil
}

// plainYAML says in a reader's words what the decoder says in Go's.
func plainYAML(err yaml.Error, source []byte) string {
	lines := strings.Split(string(source), "\n")
	line := lines[max(0, min(len(lines), err.GetToken().Position.Line)-1)]
	switch {
	case strings.HasPrefix(line, "```"):
		return "remove the lines of backticks around the policy"
	case strings.ContainsRune(line, '\u00a0'):
		return err.GetMessage() + "; the line has a no-break space, which YAML does not take for a space"
	case strings.HasPrefix(line, "\t"):
		return err.GetMessage() + "; indent with spaces, not tabs"
	}
	if _, mistyped := errors.AsType[*yaml.TypeError](err); mistyped {
		return "this must be a single value"
	}
	misplaced, ok := errors.AsType[*yaml.UnexpectedNodeTypeError](err)
	if ok && misplaced.Expected == ast.SequenceType {
		return "this must be a list, such as [one, two]"
	}
	return err.GetMessage()
}

// lineAt finds the line of a YAML path, or of its nearest parent that the file has.
func lineAt(document ast.Node, path string) int {
	for ; path != "$"; path = path[:strings.LastIndex(path, ".")] {
		if at, err := yaml.PathString(path); err == nil {
			if node, err := at.FilterNode(document); err == nil && node != nil {
				return node.GetToken().Position.Line
			}
		}
	}
	return 1
}

// lineQuoted finds the line that has both the key that opens message and the value that it quotes.
func lineQuoted(source []byte, message string) int {
	key, rest, _ := strings.Cut(message, ` "`)
	value, _, _ := strings.Cut(rest, `"`)
	return 1 + max(0, slices.IndexFunc(strings.Split(string(source), "\n"), func(line string) bool {
		return strings.Contains(line, key) && strings.Contains(line, value)
	}))
}
