package imports

import (
	"errors"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// Inspect reads the top of a file. If a person must first say how to read it,
// it returns a sample and a mapping to start from.
func Inspect(kind Kind, file File) (*Sample, Mapping, error) {
	if file.mail != nil {
		return nil, Mapping{}, nil
	}
	source, err := open(file)
	if err != nil {
		return nil, Mapping{}, err
	}
	defer source.close()
	if source.json != nil {
		return nil, Mapping{}, nil
	}
	found, err := source.findHeader(kind.Layout(), file.Mappings)
	if _, unknown := errors.AsType[UnknownEncoding](err); unknown {
		readings, err := found.readings()
		return &Sample{Readings: readings}, Mapping{}, err
	}
	if err != nil {
		return nil, Mapping{}, err
	}
	file.sample, err = found.sample()
	if err != nil {
		return nil, Mapping{}, err
	}
	if found.known {
		if preview, err := file.sample.preview(found.mapping, file); err != nil || !preview.Asks {
			return nil, Mapping{}, err
		}
	}
	return file.sample, found.mapping, nil
}

// Preview is what a mapping makes of a sample. It shows how records are read, and a Count says how many are.
type Preview struct {
	Report
	Orders   []order.Order
	Tickets  []ticket.Ticket
	Goods    []order.GoodsNews
	Variants []order.Variant
}

// Preview reads the sample, and stores nothing.
func (s *Sample) Preview(m Mapping, zone *time.Location) (Preview, error) {
	if err := m.Check(); err != nil {
		return Preview{}, err
	}
	return s.preview(m, File{Zone: zone})
}

func (s *Sample) preview(m Mapping, file File) (p Preview, err error) {
	whole := *s
	at := slices.IndexFunc(s.Header, func(cell string) bool { return key(cell) == key(m.Columns["order"]) })
	if s.More && m.Kind == OfOrders && at >= 0 {
		// The last order is left out, because it may have more rows below the sample.
		var last string
		whole.Rows = s.Rows[:0]
		for i, r := range s.Rows {
			if at < len(r.Cells) && filled(r.Cells[at]) && r.Cells[at] != last {
				last, whole.Rows = r.Cells[at], s.Rows[:i]
			}
		}
	}
	m.Header = ""
	file.sample, file.Mappings = &whole, []Mapping{m}
	p.Report, err = Read(m.Kind, file, Takers{Keep(&p.Orders), Keep(&p.Tickets), Keep(&p.Goods), Keep(&p.Variants)})
	return p, err
}

// Good counts the records that could be read.
func (p Preview) Good() int { return len(p.Orders) + len(p.Tickets) + len(p.Goods) + len(p.Variants) }
