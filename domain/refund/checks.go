package refund

import (
	"github.com/refundry/refundry/domain/fault"
)

func unless(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fault.Invalid.Errorf(format, args...)
}

func allOf[T ~string](what string, values, allowed []T) error {
	for _, value := range values {
		if err := fault.OneOf(what, value, allowed); err != nil {
			return err
		}
	}
	return nil
}

// names makes sure that the parts of one kind have ids of their own.
type names[ID ~string] map[ID]bool

func (seen names[ID]) add(kind string, id ID) error {
	if id == "" {
		return fault.Invalid.Errorf("a %s has no id", kind)
	}
	if seen[id] {
		return fault.Invalid.Errorf("two %ss have the id %q", kind, id)
	}
	seen[id] = true
	return nil
}
