package photo_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/photo"
)

func asJPEG(width, height int) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)), nil)
	return file.Bytes()
}

func asPNG(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height)))
	return file.Bytes()
}

func cleaned(t *testing.T, file []byte) ([]byte, image.Image) {
	t.Helper()
	clean, err := photo.Clean(file)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := jpeg.Decode(bytes.NewReader(clean))
	if err != nil {
		t.Fatal(err)
	}
	return clean, picture
}

func TestAPhotoLosesItsCamerasNotesAndStandsUpright(t *testing.T) {
	// One Exif entry says that the camera was turned a quarter. The place stands for the other entries.
	const place = "52.5200N 13.4050E"
	exif := "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00" + place
	plain := asJPEG(40, 20)
	taken := slices.Concat(plain[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), plain[2:], []byte(place))
	clean, picture := cleaned(t, taken)
	if bytes.Contains(clean, []byte(place)) || bytes.Contains(clean, []byte("Exif")) || picture.Bounds().Size() != image.Pt(20, 40) {
		t.Errorf("it keeps its notes, or its size is %v", picture.Bounds().Size())
	}
}

func TestALargePhotoShrinksAndWhatIsTransparentTurnsWhite(t *testing.T) {
	_, picture := cleaned(t, asPNG(4000, 100))
	if grey := color.GrayModel.Convert(picture.At(5, 5)); picture.Bounds().Size() != image.Pt(2000, 50) || grey != (color.Gray{Y: 255}) {
		t.Errorf("its size is %v, and its colour %v", picture.Bounds().Size(), grey)
	}
}

func TestWhatIsNotAPictureOrIsTooLargeIsRefusedBeforeItIsDrawn(t *testing.T) {
	vast := asPNG(1, 1)
	binary.BigEndian.PutUint32(vast[16:], 30_000)
	binary.BigEndian.PutUint32(vast[20:], 30_000)
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"empty":           {nil, photo.ErrUnreadable},
		"SVG":             {[]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), photo.ErrUnreadable},
		"cut short":       {asJPEG(400, 400)[:700], photo.ErrUnreadable},
		"too many pixels": {vast, photo.ErrTooLarge},
		"too many bytes":  {append(asJPEG(1, 1), make([]byte, photo.MaxBytes)...), photo.ErrTooLarge},
	} {
		if _, err := photo.Clean(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
