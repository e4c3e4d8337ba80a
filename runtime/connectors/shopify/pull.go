package shopify

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/refundry/refundry/runtime/connectors"
)

const (
	// overlap is read twice, because Shopify's search finds a change only some time after it was made.
	overlap = 5 * time.Minute
	// maxPages keeps one search well short of the 25,000 results that Shopify will page through.
	maxPages = 1000
)

// position is how far a sync has come. A pass reads, oldest first, every order that changed since From.
type position struct {
	From time.Time `json:"from"`
	// Began is when the pass did, by Shopify's clock.
	Began time.Time `json:"began,omitzero"`
	After string    `json:"after,omitempty"`
	Pages int       `json:"pages,omitempty"`
	// Products moves on by a page whenever the orders are up to date, so that it never holds those up.
	Products productsPass `json:"products,omitzero"`
}

// Pull reads the next few orders that have changed.
func (s *store) Pull(ctx context.Context, cursor json.RawMessage) (page connectors.Page, err error) {
	at := position{From: s.env.Now().Add(-s.history)}
	if err := connectors.Resume(cursor, &at); err != nil {
		return page, err
	}
	if err := s.rest(ctx); err != nil {
		return page, err
	}
	var data struct{ Orders connection[orderNode] }
	filter := "updated_at:>='" + at.From.UTC().Format(time.RFC3339) + "'"
	now, err := s.askAt(ctx, ordersQuery, variables{First: pageSize, After: at.After, Filter: filter}, &data)
	if err != nil {
		return page, err
	}
	for i := range data.Orders.Nodes {
		if err := s.report(ctx, &data.Orders.Nodes[i], &page.News); err != nil {
			return connectors.Page{}, err
		}
	}
	page.More = data.Orders.PageInfo.HasNextPage
	next := at.next(data.Orders, now)
	next.Products = at.Products
	if !page.More {
		next.Products, err = s.pullProducts(ctx, at.Products, &page.News)
		if err != nil {
			// The orders are stored all the same, and the next sync tries this page again.
			next.Products = at.Products
			page.Skipped = append(page.Skipped, fmt.Sprintf("The products could not be read: %v.", err))
		}
	}
	page.Cursor, err = json.Marshal(next)
	return page, err
}

func (p position) next(read connection[orderNode], now time.Time) position {
	if p.Began.IsZero() {
		p.Began = now
	}
	if !read.PageInfo.HasNextPage {
		return position{From: p.Began.Add(-overlap)}
	}
	if last := len(read.Nodes) - 1; p.Pages >= maxPages && last >= 0 && read.Nodes[last].UpdatedAt.After(p.From) {
		return position{From: read.Nodes[last].UpdatedAt, Began: p.Began}
	}
	p.After = read.PageInfo.EndCursor
	p.Pages++
	return p
}
