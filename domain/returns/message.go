package returns

import (
	"errors"
	"fmt"
	"net/mail"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/photo"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// The limits of what a customer sends at once.
const (
	MaxPhotos  = 5
	MaxUpload  = 30 << 20
	MaxMessage = 4000 // characters
)

var errPhotoLimits = &Refusal{fault.TooLarge, words.Of("page.refused.photo_limits", words.Args{
	"photos": words.Number(MaxPhotos),
	"each":   words.Number(photo.MaxBytes >> 20),
	"all":    words.Number(MaxUpload >> 20),
})}

// Message is a customer's own words and photos.
type Message struct {
	Text   string
	Photos []ticket.Attachment
}

// Checked returns the message as it is stored. Its photos are drawn anew, and lose their names.
func (m Message) Checked() (Message, error) {
	checked := Message{Text: ticket.Text(m.Text)}
	switch {
	case len([]rune(checked.Text)) > MaxMessage:
		return m, invalid(words.Of("page.refused.too_long", words.Args{"most": words.Number(MaxMessage)}))
	case len(m.Photos) > MaxPhotos:
		return m, errPhotoLimits
	}
	for i, file := range m.Photos {
		content, err := photo.Clean(file.Content)
		if errors.Is(err, photo.ErrUnreadable) {
			return m, invalid(words.Of("page.refused.not_a_photo", words.Args{"file": words.Plain(file.Name)}))
		}
		if err != nil {
			return m, err
		}
		clean := ticket.Attachment{Name: fmt.Sprintf("photo-%d.jpg", i+1), Content: content}
		checked.Photos = append(checked.Photos, clean)
	}
	return checked, nil
}

// Said is Checked for a message that must say something.
func (m Message) Said() (Message, error) {
	if m.Text == "" && len(m.Photos) == 0 {
		return m, invalid(words.Of("page.refused.empty_message", nil))
	}
	return m.Checked()
}

// Plain is what someone typed into a field of one line. Chinese keyboards give digits and “@” in their wide forms.
func Plain(typed string) string { return strings.Join(strings.Fields(norm.NFKC.String(typed)), " ") }

// ParseEmail reads a mail address.
func ParseEmail(typed string) (string, error) {
	address, err := mail.ParseAddress(Plain(typed))
	if err != nil || len(address.Address) > order.MaxIDLength {
		return "", invalid(words.Of("page.refused.not_an_address", nil))
	}
	return strings.ToLower(address.Address), nil
}

// ParseSender reads the address for a label. One with no street and no city means that no label is wanted.
func ParseSender(typed postal.Address, country string) (postal.Address, error) {
	if typed.Street == "" && typed.City == "" && typed.Postcode == "" {
		return postal.Address{}, nil
	}
	typed.Country = country
	address, err := typed.Checked()
	if err != nil {
		return address, ErrNoSender
	}
	return address, nil
}

// ErrNoSender refuses an address that no label can be made from.
var ErrNoSender = invalid(words.Of("page.refused.address", nil))
