package handlers

import (
	"io"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/sheet"
)

// nameFile makes the answer a file, which is shown "inline" or saved as an "attachment".
func (r *Request) nameFile(disposition, name, mediaType string) {
	header := r.Response().Header()
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	header.Set(echo.HeaderContentType, mediaType)
}

// offerFile makes the answer a file that no browser opens by itself.
func (r *Request) offerFile(name string) { r.nameFile("attachment", name, echo.MIMEOctetStream) }

// sheet answers with a file in the format that the path names.
func (r *Request) sheet(name string, write func(io.Writer, sheet.Format) error) error {
	format, err := sheet.ParseFormat(r.Part("format"))
	if err != nil {
		return db.ErrNotFound
	}
	r.nameFile("attachment", name+"."+string(format), format.MediaType())
	err = write(r.Response(), format)
	if err != nil && r.Response().Committed {
		// Half a file must not look like a finished download.
		r.Error(err)
		panic(http.ErrAbortHandler)
	}
	if err != nil {
		r.Response().Header().Del(echo.HeaderContentDisposition)
	}
	return err
}
