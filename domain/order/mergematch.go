package order

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
)

// matching is one report, with the known refunds being taken out of it.
type matching struct {
	report
	known []Paid
	// rows are those of the report, each with the purpose that a person gave to all of it.
	rows []Refund
	// left is what remains of each row, and rest what is not found yet of each known refund.
	left []Refund
	rest []money.Amount
	// found has the rows that hold each known refund.
	found [][]share
	// doubts must be answered. open are all the pairings that neither a name nor an answer has settled.
	doubts, open []Doubt
}

// share is the part of a row that is one known refund.
type share struct {
	row    int
	amount money.Amount
	// floor is how much of the row came before it.
	floor money.Amount
}

// nameTests are the ways in which a row names a refund, the surest first. Each is tried for every refund
// before the next is tried for any.
var nameTests = []func(Paid, Refund) bool{
	func(p Paid, r Refund) bool { return p.NamedBy(r) && r.Payment == p.Payment && r.Amount == p.Amount },
	func(p Paid, r Refund) bool { return p.referredTo(r) && r.Amount == p.Amount },
	func(p Paid, r Refund) bool { return p.NamedBy(r) && (r.Payment == p.Payment || p.guessed) },
}

// match finds the known refunds in the report: by their names, by people's answers, and by their routes.
// A refund takes no more than its own amount out of a report, so other money that has left is never hidden.
func (rep report) match(known []Paid) *matching {
	m := &matching{
		report: rep, known: known, left: slices.Clone(rep.rows),
		rest: make([]money.Amount, len(known)), found: make([][]share, len(known)),
	}
	for i, p := range known {
		// One that has failed, by our word or by the report's, accounts for no money.
		named := filter(rep.rows, p.NamedBy)
		if counts(p.Refund) && (named == nil || refunded(named) > 0) {
			m.rest[i] = p.Amount
		}
	}
	if len(rep.rows) == 0 {
		return m
	}
	m.rows = make([]Refund, len(rep.rows))
	for row, r := range rep.rows {
		m.rows[row] = rep.facts.explained(r)
	}
	m.takeNamed()
	m.takeAnswered()
	unsettled := slices.Clone(m.rest)
	m.takeExpected()
	m.noteDoubts(unsettled)
	m.noteOpen(unsettled)
	return m
}

func (m *matching) takeNamed() {
	for _, named := range nameTests {
		for i, p := range m.known {
			row := slices.IndexFunc(m.left, func(r Refund) bool { return r.Amount > 0 && counts(r) && named(p, r) })
			if row < 0 || m.rest[i] == 0 {
				continue
			}
			m.take(i, share{row: row, amount: min(m.rest[i], m.left[row].Amount)})
			if !p.guessed {
				m.rest[i] = 0 // even if the row is short: Reconcile lists that
			}
		}
	}
}

func (m *matching) takeAnswered() {
	for i, p := range m.known {
		for _, row := range m.freeRows() {
			id := m.rows[row].ID
			if a, given := m.answer(p, id); given && a.Same && m.rest[i] > 0 {
				amount := min(m.rest[i], m.left[row].Amount, cmp.Or(a.Part, a.Stood))
				m.take(i, share{row: row, amount: amount, floor: min(p.Before.amountOf(id), a.Stood-amount)})
			}
		}
	}
}

// takeExpected matches the refunds that the report must hold. First each looks for a row of exactly its amount,
// the newest refund first, since it has the fewest choices. The rest then fill larger rows, the oldest first.
func (m *matching) takeExpected() {
	expected := m.unfound(func(c chance) bool { return c == surely })
	find := func(i int, ownRow bool) {
		for _, s := range m.fit(i, m.rest[i], surely, slices.Concat(m.found...), ownRow) {
			m.take(i, s)
		}
	}
	for _, i := range slices.Backward(expected) {
		find(i, true)
	}
	for _, i := range expected {
		find(i, false)
	}
}

// noteDoubts lists the rows that could hold a refund which is not found. Each part of a row is asked about once.
func (m *matching) noteDoubts(unsettled []money.Amount) {
	var asked []share
	for _, i := range m.unfound(func(c chance) bool { return c != never }) {
		taken := append(slices.Concat(m.found...), asked...)
		shares := m.fit(i, m.rest[i], perhaps, taken, true)
		if len(shares) == 0 {
			shares = m.fit(i, m.rest[i], perhaps, taken, false)
		}
		if len(shares) == 0 {
			shares = m.fit(i, m.rest[i], perhaps, m.withoutInterchangeable(taken, unsettled), true)
		}
		if len(shares) > 0 {
			m.doubts = append(m.doubts, m.doubt(i, shares[0]))
			asked = append(asked, shares[0])
		}
	}
}

// withoutInterchangeable frees each row that was matched only by a refund's route, if another row may be it as well.
func (m *matching) withoutInterchangeable(taken []share, unsettled []money.Amount) []share {
	free := slices.Clone(taken)
	for i, shares := range m.found {
		byRoute := unsettled[i] == m.known[i].Amount && len(shares) > 0
		if byRoute && len(m.fit(i, unsettled[i], perhaps, taken, true)) > 0 {
			free = slices.DeleteFunc(free, func(s share) bool { return slices.Contains(shares, s) })
		}
	}
	return free
}

// noteOpen lists what a person may still say of a row that is left over, whatever the routes suggest.
func (m *matching) noteOpen(unsettled []money.Amount) {
	for _, row := range m.freeRows() {
		for i, p := range m.known {
			here := slices.ContainsFunc(m.found[i], func(s share) bool { return s.row == row })
			if unsettled[i] > 0 && !p.Unsent && !here {
				m.open = append(m.open, m.doubt(i, share{row: row, amount: min(unsettled[i], m.left[row].Amount)}))
			}
		}
	}
}

func (m *matching) doubt(i int, s share) Doubt {
	r := m.rows[s.row]
	d := m.known[i].InDoubt()
	d.Pairing = Pairing{Reporter: m.by, Row: r.ID, Stood: r.Amount, Refund: d.Refund}
	d.Amount = s.amount
	d.Payment = r.Payment
	return d
}

// unfound lists the known refunds that are not found whole and that the report may hold, the oldest first.
func (m *matching) unfound(wanted func(chance) bool) (known []int) {
	for i, p := range m.known {
		if m.rest[i] > 0 && wanted(m.chanceOf(p)) {
			known = append(known, i)
		}
	}
	slices.SortStableFunc(known, func(a, b int) int { return m.known[a].At.Compare(m.known[b].At) })
	return known
}

// unnamedRows lists the rows that name no known refund. Money left in a row that does name one was paid twice,
// or paid after we saw it fail, so it must not be matched with another refund.
func (m *matching) unnamedRows() (rows []int) {
	for row, r := range m.left {
		named := slices.ContainsFunc(m.known, func(p Paid) bool {
			return p.tagged(r) || !counts(p.Refund) && p.referredTo(r)
		})
		if counts(r) && !named {
			rows = append(rows, row)
		}
	}
	return rows
}

// freeRows lists the unnamed rows that have money left.
func (m *matching) freeRows() []int {
	return filter(m.unnamedRows(), func(row int) bool { return m.left[row].Amount > 0 })
}

// fit finds room for an amount of a refund beside the shares that are taken: in rows of its own, or in a larger row.
func (m *matching) fit(i int, amount money.Amount, c chance, taken []share, ownRow bool) []share {
	p := m.known[i]
	if c == surely {
		p.Refund = m.facts.explained(p.Refund)
	}
	if p.provided {
		taken = withoutFloors(taken) // we do not know when it was paid, so only the amounts matter
	}
	floors := m.floors(p, c)
	rows := filter(m.unnamedRows(), func(row int) bool {
		r := m.rows[row]
		if p.guessed && c == surely && m.mayBeTotal(m.report.rows[row]) {
			return false // any part of it may be in another payment's total
		}
		return amount > 0 && p.mayBeIn(r) && (r.Payment == p.Payment || p.guessed)
	})
	if c == surely && m.by == ByProvider && m.countNewRows(amount, rows, floors) > 1 {
		return nil // which of them is left over matters, since the shop's report is matched with that
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(m.likeness(p, b), m.likeness(p, a)) })
	for _, row := range rows {
		r := m.rows[row]
		s := share{row: row, amount: amount, floor: floors[r.ID]}
		whole := r.Amount == amount || !ownRow && m.divisible(m.report.rows[row], c)
		if whole && m.hasRoom(s, taken) {
			return []share{s}
		}
	}
	if !p.guessed {
		return nil
	}
	// A report may list apart the tenders of a refund that we know as one.
	for _, tenders := range lo.PartitionBy(rows, func(row int) string { return m.rows[row].whole() }) {
		var shares []share
		var sum money.Amount
		for _, row := range tenders {
			r := m.rows[row]
			if s := (share{row: row, amount: r.Amount, floor: floors[r.ID]}); m.hasRoom(s, taken) {
				shares = append(shares, s)
				sum += s.amount
			}
		}
		if sum == amount {
			return shares
		}
	}
	return nil
}

// hasRoom reports whether a row can hold one more share, with each of its shares above its own floor.
func (m *matching) hasRoom(wanted share, taken []share) bool {
	shares := append(filter(taken, func(s share) bool { return s.row == wanted.row }), wanted)
	slices.SortFunc(shares, func(a, b share) int { return cmp.Compare(a.floor, b.floor) })
	var reached money.Amount
	for _, s := range shares {
		reached = max(reached, s.floor) + s.amount
	}
	return reached <= m.rows[wanted.row].Amount
}

// countNewRows counts the rows that are new, and have just this amount.
func (m *matching) countNewRows(amount money.Amount, rows []int, floors ReportedAmounts) int {
	return len(filter(rows, func(row int) bool { return m.left[row].Amount == amount && floors[m.rows[row].ID] == 0 }))
}

func withoutFloors(shares []share) []share {
	shares = slices.Clone(shares)
	for i := range shares {
		shares[i].floor = 0
	}
	return shares
}

// likeness ranks rows that fit a refund equally well. Which is taken changes no total, only what is left over.
func (m *matching) likeness(p Paid, row int) (score int) {
	r := m.rows[row]
	for _, alike := range []bool{r.Stated(), m.sameWhole(p, r)} {
		score *= 2
		if alike {
			score++
		}
	}
	return score
}

// sameWhole reports whether the refunds of which these two are tenders come to the same.
func (m *matching) sameWhole(p Paid, r Refund) bool {
	var ours money.Amount
	for _, other := range filter(m.known, func(other Paid) bool { return other.whole() == p.whole() }) {
		ours += other.Amount
	}
	return ours == refunded(filter(m.rows, func(other Refund) bool { return other.whole() == r.whole() }))
}

// take counts part of a row as a known refund. Whatever is left of that row was for something unknown.
func (m *matching) take(i int, s share) {
	m.found[i] = append(m.found[i], s)
	m.rest[i] -= s.amount
	left := &m.left[s.row]
	left.Amount -= s.amount
	left.PurposeOf = left.purposeOfRest()
	left.Action = ""
}

// holder joins the rows that hold a known refund into one. It is zero if there are none.
func (m *matching) holder(i int) Refund {
	if len(m.found[i]) == 0 {
		return Refund{}
	}
	row := m.rows[m.found[i][0].row]
	for _, s := range m.found[i][1:] {
		row.Amount += m.rows[s.row].Amount
	}
	return row
}

// leftOver is what the report has beyond the known refunds.
func (m *matching) leftOver() []Refund {
	return filter(m.left, func(r Refund) bool {
		named := slices.ContainsFunc(m.known, func(p Paid) bool { return p.referredTo(r) || p.tagged(r) })
		return r.Amount > 0 && (counts(r) || !named)
	})
}

// purposeOfRest is all that is known of what is left of a row once a part is taken out: credit stays credit.
func (r RefundOf[M]) purposeOfRest() (rest PurposeOf[M]) {
	if r.Kind == Credit {
		rest.Kind = Credit
	}
	return rest
}
