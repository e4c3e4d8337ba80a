package handlers

import (
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/sheet"
)

// NameFile makes the answer a file, which is shown "inline" or saved as an "attachment".
func (a *Answer) NameFile(disposition, name, mediaType string) {
	header := a.r.Response().Header()
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	header.Set(echo.HeaderContentType, mediaType)
}

// OfferFile makes the answer a file that no browser opens by itself.
func (a *Answer) OfferFile(name string) { a.NameFile("attachment", name, echo.MIMEOctetStream) }

// File shows a picture, and offers any other file only as a download.
func (a *Answer) File(file read.File) error {
	disposition := "inline"
	if !strings.HasPrefix(file.Type, "image/") {
		disposition, file.Type = "attachment", echo.MIMEOctetStream
	}
	a.NameFile(disposition, file.Name, file.Type)
	return a.r.Blob(http.StatusOK, file.Type, file.Content)
}

// Sheet answers with a file in the format that the path names.
func (a *Answer) Sheet(name string, write func(io.Writer, sheet.Format) error) error {
	format, err := sheet.ParseFormat(a.r.Part("format"))
	if err != nil {
		return db.ErrNotFound
	}
	a.NameFile("attachment", name+"."+string(format), format.MediaType())
	err = write(a.r.Response(), format)
	if err != nil && a.r.Response().Committed {
		// Half a file must not look like a finished download.
		a.r.Error(err)
		panic(http.ErrAbortHandler)
	}
	if err != nil {
		a.r.Response().Header().Del(echo.HeaderContentDisposition)
	}
	return err
}
