package handlers

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-playground/form/v4"

	"github.com/refundry/refundry/domain/fault"
)

var decoder = newDecoder()

// newDecoder reads the struct fields that have a form tag. A bool is a checkbox, and an int is a whole number.
// An empty field leaves an int zero, and an *int nil.
func newDecoder() *form.Decoder {
	d := form.NewDecoder()
	d.SetMode(form.ModeExplicit)
	d.RegisterCustomTypeFunc(func(typed []string) (any, error) { return typed[0] != "", nil }, false)
	d.RegisterCustomTypeFunc(func(typed []string) (any, error) { return WholeNumber(typed[0]) }, 0)
	d.RegisterCustomTypeFunc(func(typed []string) (any, error) { return optionalNumber(typed[0]) }, (*int)(nil))
	return d
}

// FieldError is Decode's refusal of one field. Field is its form tag, by which a handler can find its label.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Err.Error() }

func (e *FieldError) Unwrap() error { return e.Err }

// Decode fills a struct from the form, by its form tags. Text is trimmed.
func (f Form) Decode(into any) error { return f.DecodeUnder("", into) }

// DecodeUnder is Decode for the fields whose names begin with prefix. The tags leave the prefix out.
func (f Form) DecodeUnder(prefix string, into any) error {
	return decode(f.Values(), prefix, into)
}

// DecodeURL is Decode for the fields of the URL alone.
func (f Form) DecodeURL(into any) error { return decode(f.c.QueryParams(), "", into) }

func decode(sent url.Values, prefix string, into any) error {
	values := url.Values{}
	for name, texts := range sent {
		rest, found := strings.CutPrefix(name, prefix)
		// The decoder reads brackets as an index, and allocates a slice of that length. No form of ours needs one.
		if !found || strings.ContainsAny(rest, "[]") {
			continue
		}
		for _, text := range texts {
			values.Add(rest, strings.TrimSpace(text))
		}
	}
	err := decoder.Decode(into, values)
	if refusals, ok := errors.AsType[form.DecodeErrors](err); ok {
		// Choosing by name gives the same form the same refusal each time.
		first := slices.Min(slices.Collect(maps.Keys(refusals)))
		return &FieldError{Field: first, Err: refusals[first]}
	}
	return err
}

// WholeNumber reads a number that is not negative. Empty text is zero.
func WholeNumber(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, fault.Invalid.Errorf("%q is not a whole number.", text)
	}
	return n, nil
}

func optionalNumber(text string) (*int, error) {
	if text == "" {
		return nil, nil
	}
	n, err := WholeNumber(text)
	return &n, err
}
