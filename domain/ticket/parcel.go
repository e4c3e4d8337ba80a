package ticket

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// Parcel is the one in which a customer sends goods back, as far as it is known.
type Parcel struct {
	// From is where it starts. It is only printed on the label: nothing is ever sent there.
	From  postal.Address `json:"from,omitzero"`
	Label Label          `json:"label,omitzero"`
	// Stage is the carrier's latest word, which came At that time.
	Stage ParcelStage `json:"stage,omitempty"`
	At    time.Time   `json:"at,omitzero"`
	// Scanned are the units that were expected at its first scan, until they have had their remedy.
	Scanned order.Units `json:"scanned,omitempty"`
	// Opened is set once the warehouse has looked inside.
	Opened bool `json:"opened,omitempty"`
}

// ParcelStage is where the carrier says that a returned parcel is.
type ParcelStage string

// A parcel is Astray if the carrier has failed to deliver it, or has turned it back.
const (
	Underway ParcelStage = "underway"
	Astray   ParcelStage = "astray"
	Arrived  ParcelStage = "arrived"
)

// unopenedDays is how long a parcel that the carrier has delivered may lie at the warehouse before support is told.
const unopenedDays = 5

// Words says where the parcel is. It is empty until the carrier has it.
func (p Parcel) Words() words.Text {
	if p.Stage == "" || p.Opened {
		return none
	}
	return words.Code("parcel." + p.Stage).Text()
}

// Scanned counts the units that a clause may take for returned on the carrier's word.
// Once anyone has seen what came, that counts instead.
func (r *Record) Scanned() order.Units {
	if p := r.Handling.Parcel; !p.Opened && p.Stage != Astray && r.Handling.Arrivals.None() {
		return p.Scanned
	}
	return nil
}

// ReturnNumberOf is the number that a ticket's parcel is known by. It follows from the ticket, so that a copy of the
// database gives the same. Two tickets can share one, rarely, and the warehouse then chooses between them.
func ReturnNumberOf(tenant shop.TenantID, id ID) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", tenant, id))
	return fmt.Sprintf("R-%08d", binary.BigEndian.Uint64(sum[:])%100_000_000)
}

// ReturnNumber is the ticket's, or "" if no goods were ever expected for it.
func (r *Record) ReturnNumber() string {
	if r.callForGoods() == nil && r.Why != ForReturn && len(r.Handling.OldGoods) == 0 {
		return ""
	}
	return ReturnNumberOf(r.Tenant.ID, r.Ticket.ID)
}

// PlainCode is a return's number or a tracking number as it is compared: its letters in upper case, and its digits.
func PlainCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed)
}

// callForGoods is the ticket's latest return instructions, whether or not they have gone out. It may be nil.
func (r *Record) callForGoods() *Action {
	return r.Last(func(a *Action) bool { return a.Notice == notice.Return && a.Order == r.OrderID })
}

// Expected counts the units that have yet to reach the warehouse for this ticket.
// A ticket that was closed without them still expects them, since a parcel may come late.
func (r *Record) Expected() order.Units {
	if r.Order == nil {
		return nil
	}
	merged := r.Order.Merged()
	if len(r.Handling.OldGoods) > 0 {
		return within(r.Handling.OldGoods, merged.Outstanding().Less(merged.Returned().Rejected))
	}
	if remedy := r.Last(func(a *Action) bool { return a.Kind.Pays() && a.Approval.Open }); remedy != nil {
		return remedy.Quote.UnitsWhere(func(l quote.Line) bool { return l.AtScan && !r.Handling.Parcel.Opened })
	}
	call := r.callForGoods()
	if call == nil || r.Handling.Spent {
		return nil
	}
	back := unpaidReturns(r)
	asked := call.Quote.UnitsWhere(func(l quote.Line) bool { return l.Waits == policy.ForReturn })
	return within(asked.Less(back.Received).Less(back.Rejected), merged.Unrefunded())
}

// within cuts units down to a limit.
func within(units, limit order.Units) order.Units { return units.Less(units.Less(limit)) }

// GoodsToReturn is what the customer sends back of a line. An earlier exchange may have brought another variant than
// they ordered, and one of this ticket's may have brought yet another.
func (r *Record) GoodsToReturn(line order.Line) order.Article {
	before := r.Order.Merged()
	for _, action := range r.Actions {
		before = without(before, action)
	}
	held, _ := before.Held(line)
	return held
}

// NamesToReturn lists some units by their GoodsToReturn, as in "2 × Desk Lamp".
func (r *Record) NamesToReturn(units order.Units) (names []string) {
	for _, line := range r.Order.Snapshot.Lines {
		if units[line.ID] > 0 {
			names = append(names, fmt.Sprintf("%d × %s", units[line.ID], r.GoodsToReturn(line).Name))
		}
	}
	return names
}
