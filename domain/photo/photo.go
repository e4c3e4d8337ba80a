// Package photo draws a stranger's picture anew, so that nothing but its pixels is kept. It imports only fault.
package photo

import (
	"bytes"
	"image"
	"image/color"
	"net/http"
	"sync"

	"github.com/disintegration/imaging"

	"github.com/refundry/refundry/domain/fault"
)

// The limits of what is taken. A phone's camera gives about 12 million pixels, and some give 48.
const (
	MaxBytes  = 10 << 20
	MaxPixels = 51_000_000
	// maxPNGPixels is lower, because a PNG's pixel can take eight bytes of memory.
	maxPNGPixels = 16_000_000
)

// The longest side of what is kept.
const (
	photoSide = 2000
	logoSide  = 480
)

// The refusals.
var (
	ErrUnreadable = fault.Invalid.Errorf("A picture must be a JPEG or PNG file.")
	ErrTooLarge   = fault.TooLarge.Errorf("A picture may have at most %d MB, and %d million pixels (%d as a PNG).",
		MaxBytes>>20, MaxPixels/1_000_000, maxPNGPixels/1_000_000)
)

// Clean returns a photo as a JPEG that stands upright. It has no location, nor any other note of the camera's.
func Clean(content []byte) ([]byte, error) {
	picture, err := shrink(content, photoSide)
	if err != nil {
		return nil, err
	}
	// A JPEG would show what is transparent as black.
	paper := imaging.New(picture.Bounds().Dx(), picture.Bounds().Dy(), color.White)
	return encode(imaging.Overlay(paper, picture, image.Point{}, 1), imaging.JPEG)
}

// Logo returns a small PNG.
func Logo(content []byte) ([]byte, error) {
	picture, err := shrink(content, logoSide)
	if err != nil {
		return nil, err
	}
	return encode(picture, imaging.PNG)
}

// decoding lets one picture at a time be in memory at its full size.
var decoding sync.Mutex

func shrink(content []byte, side int) (image.Image, error) {
	most, known := map[string]int{"image/jpeg": MaxPixels, "image/png": maxPNGPixels}[http.DetectContentType(content)]
	if !known {
		return nil, ErrUnreadable
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case len(content) > MaxBytes, err == nil && size.Width*size.Height > most:
		return nil, ErrTooLarge
	case err != nil || size.Width*size.Height == 0:
		return nil, ErrUnreadable
	}
	decoding.Lock()
	defer decoding.Unlock()
	picture, err := imaging.Decode(bytes.NewReader(content), imaging.AutoOrientation(true))
	if err != nil {
		return nil, ErrUnreadable
	}
	return imaging.Fit(picture, side, side, imaging.Box), nil
}

func encode(picture image.Image, format imaging.Format) ([]byte, error) {
	var file bytes.Buffer
	err := imaging.Encode(&file, picture, format, imaging.JPEGQuality(85))
	return file.Bytes(), err
}
