package read

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/search"
)

// maxEndings is how many terms, in the order of the alphabet, an unfinished word stands for.
const maxEndings = 32

// searchWords is a query in the index's own terms. A match has every term of all and, unless oneOf is empty, at least
// one term of oneOf.
type searchWords struct{ all, oneOf []search.Term }

// words completes a query's last word. It jumps from term to term in the index, so that each term costs one lookup
// however many rows it has.
func (w walk) words(q search.Query) (_ searchWords, tooShort bool, _ error) {
	if q.Start == "" {
		return searchWords{all: q.Whole}, false, nil
	}
	endings, err := db.Column[search.Term](w.tx, `
		WITH RECURSIVE begun (term) AS (
			(SELECT term FROM terms WHERE kind = $1 AND term >= $2 ORDER BY term LIMIT 1)
			UNION ALL SELECT (SELECT term FROM terms WHERE kind = $1 AND term > begun.term ORDER BY term LIMIT 1)
			FROM begun WHERE starts_with(term, $2))
		SELECT term FROM begun WHERE starts_with(term, $2) LIMIT $3`, w.kind, q.Start, maxEndings+1)
	if len(endings) == 0 {
		endings = []search.Term{q.Start} // which no row has
	}
	endings, tooShort = cut(endings, maxEndings)
	return searchWords{q.Whole, endings}, tooShort, err
}

// besides leaves out the terms that every row of a source has anyway.
func (ws searchWords) besides(s source) searchWords {
	if slices.Equal(ws.oneOf, s.terms) {
		return searchWords{all: ws.all}
	}
	isTheSource := func(term search.Term) bool { return slices.Equal(s.terms, []search.Term{term}) }
	ws.all = slices.DeleteFunc(slices.Clone(ws.all), isTheSource)
	return ws
}
