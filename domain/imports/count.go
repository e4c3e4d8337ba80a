package imports

import (
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// Count is the result of reading a whole file with a mapping. A Sample cannot give it, because a Sample has only the
// first rows, and their cells were shortened and masked for storage.
type Count struct {
	Mapping sha.Hash `json:"mapping"`
	Good    int      `json:"good"`
	Report
	// Stops says why the file cannot be read to its end, if it cannot.
	Stops words.Text `json:"stops,omitzero"`
}

// Hash is the same for mappings that read a file alike.
func (m Mapping) Hash() sha.Hash { return sha.Of([]byte(m.YAML())) }

// CountFile reads a file as an import by this mapping would, and stores nothing.
// It calls proceed after each batch, and gives up with its error.
func CountFile(m Mapping, file File, proceed func() error) (Count, error) {
	count := Count{Mapping: m.Hash()}
	var givenUp error
	add := func(records int) error {
		count.Good += records
		givenUp = proceed()
		return givenUp
	}
	file.Mappings = []Mapping{m}
	report, err := Read(m.Kind, file, Takers{
		Orders:   func(batch []order.Order) error { return add(len(batch)) },
		Tickets:  func(batch []ticket.Ticket) error { return add(len(batch)) },
		Variants: func(batch []order.Variant) error { return add(len(batch)) },
		Goods:    func(batch []order.GoodsNews) error { return add(len(batch)) },
	})
	if givenUp != nil {
		return Count{}, givenUp
	}
	if err != nil {
		count.Stops = Why(err)
	}
	count.Report = report
	return count, nil
}

// CountBy returns the count of the whole file with this mapping, or nil if it has not been made yet.
func (s *Sample) CountBy(m Mapping) *Count {
	if s.Count == nil || s.Count.Mapping != m.Hash() {
		return nil
	}
	return s.Count
}
