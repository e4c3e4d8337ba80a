package handlers

import (
	"net/url"

	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/views"
)

// seen is what the form's person saw of the thing that it edits.
func (r *Request) seen() seen.Version { return seen.Version(r.field(views.SeenField)) }

// editedFields is what comes back in a stale form. The version, and each field that its person left alone,
// are drawn as they are now, so that sending the form again does not undo a colleague.
func (r *Request) editedFields() url.Values {
	edited := url.Values{}
	for name, values := range r.form() {
		if name != views.SeenField && !r.seen().Showed(name, r.field(name)) {
			edited[name] = values
		}
	}
	return edited
}
