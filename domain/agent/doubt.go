package agent

import (
	"regexp"

	"github.com/refundry/refundry/domain/words"
)

// Doubt says what a reader could not tell about a ticket. It is a code such as "doubt.which_order",
// or else a sentence: a model's own, or one that was stored before there were codes.
type Doubt string

// The doubts that any Maker may have.
const (
	WhichOrder   Doubt = "doubt.which_order"
	WhichGoods   Doubt = "doubt.which_goods"
	HowMany      Doubt = "doubt.how_many"
	WhichReason  Doubt = "doubt.which_reason"
	UnknownOrder Doubt = "doubt.unknown_order"
	NoOrders     Doubt = "doubt.no_orders"
	TooLong      Doubt = "doubt.too_long"
	// WhichLanguage says that nothing could be read, so the intent is unknown too.
	WhichLanguage Doubt = "doubt.which_language"
)

var doubtCode = regexp.MustCompile(`^doubt\.[a-z_]+$`)

// Text is the doubt as support is told it. A sentence stays plain words, so that a name in it can be erased.
func (d Doubt) Text() words.Text {
	if doubtCode.MatchString(string(d)) {
		return words.Code(d).Text()
	}
	return words.Plain(d)
}
