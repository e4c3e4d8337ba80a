package shopify

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/ticket"
)

const (
	noteMark = "Refundry"
	partMark = "part-of-"
)

// note is what we write on a refund, and how we know it again after Shopify has forgotten its key.
type note struct {
	action, key          string
	goodwill, overcharge bool
	// alsoFor are units that it pays for, which an earlier refund without money took off the order.
	alsoFor []units
	// reduces are the units of a partial refund, which stay on the order.
	reduces []units
}

func (n note) String() string {
	words := []string{noteMark, n.action, n.key}
	if n.goodwill {
		words = append(words, "goodwill")
	}
	if n.overcharge {
		words = append(words, "overcharge")
	}
	for _, u := range n.alsoFor {
		words = append(words, fmt.Sprintf("%dx%s", u.Quantity, u.LineItem.ID.number()))
	}
	for _, u := range n.reduces {
		words = append(words, fmt.Sprintf("%s%dx%s", partMark, u.Quantity, u.LineItem.ID.number()))
	}
	return strings.Join(words, " ")
}

// notedUnits is a quantity and the number of a line item. Words that a person added to the note are neither.
var notedUnits = regexp.MustCompile(`^(\d{1,9})x(\d+)$`)

func readNote(text string) (n note, ours bool) {
	words := strings.Fields(text)
	if len(words) < 3 || words[0] != noteMark {
		return n, false
	}
	action, key := words[1], words[2]
	if !strings.HasPrefix(key, ticket.PaymentKeyPrefix) && !strings.HasPrefix(key, action) {
		return n, false
	}
	n.action, n.key = action, key
	for _, word := range words[3:] {
		n.goodwill = n.goodwill || word == "goodwill"
		n.overcharge = n.overcharge || word == "overcharge"
		word, partial := strings.CutPrefix(word, partMark)
		parts := notedUnits.FindStringSubmatch(word)
		if parts == nil {
			continue
		}
		quantity, _ := strconv.Atoi(parts[1])
		noted := units{quantity, ref{gid(gidPrefix + "LineItem/" + parts[2])}}
		if partial {
			n.reduces = append(n.reduces, noted)
		} else {
			n.alsoFor = append(n.alsoFor, noted)
		}
	}
	return n, true
}

// noted finds the oldest refund whose note has this key. It has no ID if there is none.
func (o *orderNode) noted(key string) (found refundNode) {
	for _, r := range o.Refunds {
		if n, ours := readNote(r.Note); ours && n.key == key && (found.ID == "" || r.ID.compare(found.ID) < 0) {
			found = r
		}
	}
	return found
}
