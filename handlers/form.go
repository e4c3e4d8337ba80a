package handlers

import (
	"io"
	"mime/multipart"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// Form is the fields of a request: those that were posted, and those of its URL.
// Package web has parsed them already, within the route's size limit.
type Form struct{ c echo.Context }

// Values returns the fields exactly as they were sent.
func (f Form) Values() url.Values { return f.c.Request().Form }

// Text is a field's value, trimmed.
func (f Form) Text(name string) string { return strings.TrimSpace(f.Values().Get(name)) }

// Ticked reports whether a checkbox was ticked.
func (f Form) Ticked(name string) bool { return f.Text(name) != "" }

// Fields returns every value that was sent under a name.
func Fields[T ~string](r *Request, name string) []T {
	var values []T
	for _, value := range r.Form.Values()[name] {
		values = append(values, T(value))
	}
	return values
}

// Under returns the trimmed text of each field named prefix.KEY, by its KEY.
func (f Form) Under(prefix string) map[string]string {
	texts := map[string]string{}
	for name := range f.Values() {
		if key, found := strings.CutPrefix(name, prefix+"."); found {
			texts[key] = f.Text(name)
		}
	}
	return texts
}

// Number reads a whole number. An empty field is zero.
func (f Form) Number(name string) (int, error) { return WholeNumber(f.Text(name)) }

// Files are those that were chosen in a field.
func (f Form) Files(name string) []*multipart.FileHeader {
	if f.c.Request().MultipartForm == nil {
		return nil
	}
	return f.c.Request().MultipartForm.File[name]
}

// Attachments reads the files of a field. It reads one byte past their limit, so that a larger one can be refused.
func (f Form) Attachments(name string) ([]ticket.Attachment, error) {
	var files []ticket.Attachment
	for _, header := range f.Files(name) {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(io.LimitReader(file, ticket.MaxAttachment+1))
		file.Close()
		if err != nil {
			return nil, err
		}
		files = append(files, ticket.Attachment{Name: header.Filename, Content: content})
	}
	return files, nil
}

// Seen is the version of the edited thing when the form was drawn.
func (f Form) Seen() seen.Version { return seen.Version(f.Text(ui.SeenField)) }

// editedFields returns the fields of a stale form that the person changed. The others are drawn with their current
// values, so that sending the form again does not undo a colleague's change.
func (f Form) editedFields() url.Values {
	edited := url.Values{}
	for name, values := range f.Values() {
		if name != ui.SeenField && !f.Seen().Showed(name, f.Text(name)) {
			edited[name] = values
		}
	}
	return edited
}
