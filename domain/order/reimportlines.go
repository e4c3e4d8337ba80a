package order

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// alignLines gives fresh's lines the ids and the order that the same goods had in old. An export that numbers
// its lines by their rows renumbers them when it is sorted or edited, and our refunds name lines by id.
// A line that cannot be told gets an id that no earlier line had, so that no refund passes to other goods.
func alignLines(old, fresh Order) Order {
	ids := sameLines(old.Lines, fresh.Lines)
	used := usedLineIDs(old.Lines)
	changed := false
	for _, line := range fresh.Lines {
		if ids[line.ID] == "" {
			ids[line.ID] = used.next(line.ID)
		}
		changed = changed || ids[line.ID] != line.ID
	}
	if !changed {
		return fresh
	}
	place := make(map[LineID]int, len(old.Lines))
	for i, line := range old.Lines {
		place[line.ID] = i - len(old.Lines) // below zero, so that new lines come last
	}
	fresh.Lines = slices.Clone(fresh.Lines)
	for i, line := range fresh.Lines {
		fresh.Lines[i].ID = ids[line.ID]
	}
	slices.SortStableFunc(fresh.Lines, func(a, b Line) int { return cmp.Compare(place[a.ID], place[b.ID]) })
	fresh.Shipments = renamed(fresh.Shipments, ids, func(s *Shipment) *Units { return &s.Lines })
	fresh.Shipments = renamed(fresh.Shipments, ids, func(s *Shipment) *Units { return &s.Replaces })
	fresh.Returns = renamed(fresh.Returns, ids, func(r *Return) *Units { return &r.Lines })
	fresh.Refunds = renamed(fresh.Refunds, ids, func(r *Refund) *Units { return &r.Lines })
	return fresh
}

// sameLines maps the ids of fresh lines to those of the old lines that they are, by the surest sign first.
func sameLines(old, fresh []Line) map[LineID]LineID {
	p := linePairing{old: slices.Clone(old), fresh: slices.Clone(fresh), ids: map[LineID]LineID{}}
	product := func(l Line) string { return l.SKU + "\n" + l.Name() }
	price := func(l Line) string { return fmt.Sprintf("%d at %d", l.Quantity, l.UnitPrice) }
	id := func(l Line) string { return string(l.ID) }
	sku := func(l Line) string { return l.SKU }

	p.pairUnique(func(l Line) string { return l.SourceID })
	p.pairUnique(product, price, id)
	p.pairInOrder(product, price)
	p.pairUnique(product, id)
	p.pairUnique(product)
	p.pairUnique(sku, price)
	p.pairUnique(sku)
	p.pairUnique(Line.Name, price)
	p.pairUnique(Line.Name)
	if !numberedByRow(fresh) {
		p.pairUnique(id)
	}
	// Lines that differ in both name and SKU are other goods, whatever they cost.
	if !slices.ContainsFunc(p.old, hasSKU) || !slices.ContainsFunc(p.fresh, hasSKU) {
		p.pairUnique(price)
		if len(p.old) == 1 && len(p.fresh) == 1 {
			p.pairUnique(id)
		}
	}
	return p.ids
}

func hasSKU(l Line) bool { return l.SKU != "" }

// numberedByRow reports whether the ids say no more than where each line stands.
func numberedByRow(lines []Line) bool {
	for i, line := range lines {
		if string(line.ID) != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// linePairing holds the lines of two exports that are not paired yet, and the pairs so far.
type linePairing struct {
	old, fresh []Line
	ids        map[LineID]LineID
}

// lineKey is one thing by which a line may be known, or "" if the line lacks it.
type lineKey func(Line) string

// pairUnique pairs two lines that agree in all the keys, if no other line does.
func (p *linePairing) pairUnique(keys ...lineKey) {
	p.pair(keys, func(old, fresh []LineID) bool { return len(old) == 1 && len(fresh) == 1 })
}

// pairInOrder is for keys so full that it does not matter which of the lines that agree is which.
func (p *linePairing) pairInOrder(keys ...lineKey) {
	p.pair(keys, func(_, _ []LineID) bool { return true })
}

func (p *linePairing) pair(keys []lineKey, allowed func(old, fresh []LineID) bool) {
	olds, paired := linesBy(p.old, keys), map[LineID]bool{}
	for key, fresh := range linesBy(p.fresh, keys) {
		old := olds[key]
		if !allowed(old, fresh) {
			continue
		}
		for i := range min(len(old), len(fresh)) {
			p.ids[fresh[i]] = old[i]
			paired[old[i]] = true
		}
	}
	p.old = slices.DeleteFunc(p.old, func(l Line) bool { return paired[l.ID] })
	p.fresh = slices.DeleteFunc(p.fresh, func(l Line) bool { return p.ids[l.ID] != "" })
}

func linesBy(lines []Line, keys []lineKey) map[string][]LineID {
	by := make(map[string][]LineID, len(lines))
	for _, line := range lines {
		values := make([]string, len(keys))
		for i, key := range keys {
			values[i] = key(line)
		}
		if !slices.Contains(values, "") {
			joined := strings.Join(values, "\n")
			by[joined] = append(by[joined], line.ID)
		}
	}
	return by
}

// lineIDs knows the ids that an order's lines have, or may have had before an earlier import.
// An id that was used comes back with more plus signs than any line has.
type lineIDs struct {
	stems   map[string]bool
	lastRow int
	pluses  int
	given   map[LineID]bool
}

func usedLineIDs(lines []Line) lineIDs {
	used := lineIDs{stems: map[string]bool{}, given: map[LineID]bool{}}
	for _, line := range lines {
		stem := strings.TrimRight(string(line.ID), "+")
		used.stems[stem] = true
		used.pluses = max(used.pluses, len(line.ID)-len(stem))
		if row, err := strconv.Atoi(stem); err == nil && row <= MaxParts {
			used.lastRow = max(used.lastRow, row)
		}
	}
	return used
}

func (used lineIDs) next(id LineID) LineID {
	stem := strings.TrimRight(string(id), "+")
	row, err := strconv.Atoi(stem)
	if used.stems[stem] || err == nil && row <= used.lastRow {
		id = LineID(stem + strings.Repeat("+", used.pluses+1))
	}
	for used.given[id] {
		id += "+"
	}
	used.given[id] = true
	return id
}

func renamed[T any](parts []T, ids map[LineID]LineID, lines func(*T) *Units) []T {
	parts = slices.Clone(parts)
	for i := range parts {
		if *lines(&parts[i]) == nil {
			continue
		}
		units := Units{}
		for id, n := range *lines(&parts[i]) {
			units[ids[id]] = n
		}
		*lines(&parts[i]) = units
	}
	return parts
}
