package returns

import (
	"errors"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/words"
)

// Refusal is a fault that a customer is told of, in their own language.
type Refusal struct {
	Code fault.Code
	Text words.Text
}

func (r *Refusal) Error() string { return r.Text.String() }

func (r *Refusal) Unwrap() error { return r.Code.Errorf("%s", r.Text) }

func invalid(text words.Text) error { return &Refusal{fault.Invalid, text} }

// The refusals that take no arguments.
var (
	// ErrLinkEnded is the same for a link that is forged, expired or erased.
	ErrLinkEnded = &Refusal{fault.NotFound, words.Of("page.refused.link_ended", nil)}
	// ErrNoMatch is the same whether the number or the address is wrong.
	ErrNoMatch     = invalid(words.Of("page.refused.no_match", nil))
	ErrOnlyPreview = &Refusal{fault.Forbidden, words.Of("page.refused.only_preview", nil)}
	ErrNeedsLink   = &Refusal{fault.Forbidden, words.Of("page.refused.needs_link", nil)}
	ErrChanged     = &Refusal{fault.Conflict, words.Of("page.refused.changed", nil)}
	ErrAnswered    = &Refusal{fault.Conflict, words.Of("page.refused.moved_on", nil)}
)

// Explain puts any error into words for a customer. The desk's own refusals are written for staff, so a customer is
// told only their kind.
func Explain(err error) words.Text {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Text
	}
	switch fault.CodeOf(err) {
	case fault.NotFound:
		return words.Of("page.refused.not_found", nil)
	case fault.Conflict:
		return words.Of("page.refused.moved_on", nil)
	case fault.TooLarge:
		return errPhotoLimits.Text
	case fault.TooMany:
		return words.Of("page.refused.too_many", nil)
	case fault.Internal:
		return words.Of("page.refused.internal", nil)
	}
	return words.Of("page.refused.unreadable", nil)
}
