package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/books"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/webhook"
)

var releasing = flag.Bool("release", false, "first write a dump of today's schema to "+releasedDir)

// dumpThisSchema backs up a shop that has a little of everything, and notes what it held.
func dumpThisSchema(t *testing.T) {
	s, ledger := shoptest.New(t), shoptest.NewLedger(t)
	t.Setenv("HTTP_PROXY", ledger.URL)
	t.Setenv("NO_PROXY", "localhost")
	s.Set(webhook.Payments, connectors.Values{"url": releasedPayments, "secret": shoptest.Secret})
	held := release{Tickets: map[string]result{}}
	ask := func(name string, lines order.Units) *shoptest.Ticket {
		held.Tickets["T-"+name] = result{}
		s.Import(shoptest.Lamps(shoptest.Delivered, fmt.Sprintf(`"id": "ord_%s", "number": "#%[1]s"`, name)))
		return s.Submit(ticket.Ticket{
			ID: ticket.ID("T-" + name), Order: "ord_" + name, Body: "It arrived broken.", Request: &quote.Request{Reason: policy.Damaged, Lines: lines},
		})
	}
	ask("paid", order.Units{"1": 1}).Approve().Complete(gate.SendMessage)
	ledger.Answer("failed")
	ask("failed", order.Units{"1": 2}).Approve()
	ledger.Answer("pending")
	ask("pending", order.Units{"2": 1}).Approve()

	// No form allows a century, but this request must still wait on whatever day the dump is opened.
	set := func(settings string) {
		s.Must(s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error { return tx.Exec(`UPDATE tenants SET settings = ` + settings) }))
	}
	set(`settings::jsonb || '{"approval_days": 36500}'`)
	ask("waiting", nil).Offers("165.00")
	set(`settings::jsonb - 'approval_days'`)

	s.Pass(ticket.Days(25))
	march, err := books.Books{DB: s.DB, By: s.Finance.By}.Close(t.Context(), "2026-03")
	s.Must(err)

	files, err := fs.Glob(db.Migrations, "*/*.sql")
	s.Must(err)
	number, shop := path.Base(files[len(files)-1])[:3], siteOf(s)
	held.Migrations, held.MonthDigest, held.AuditHead = migrations(t, number), string(march.Digest), shop.run("audit", "verify", "--tenant", "acme")
	s.Must(os.MkdirAll(releasedDir, 0o755))
	shop.run("backup", releasedDir+number+".sql.gz")
	served := shop.serveInto(ledger)
	for id := range held.Tickets {
		held.Tickets[id] = served.result(id)
	}
	text, err := json.MarshalIndent(held, "", "  ")
	s.Must(err)
	s.Must(os.WriteFile(releasedDir+number+".json", append(text, '\n'), 0o644))
}

// siteOf runs commands on a shop's own database.
func siteOf(s *shoptest.Shop) *site {
	name, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) (string, error) { return db.First(db.Column[string](tx, `SELECT current_database()`)) })
	s.Must(err)
	site := newSite(s.TB)
	address, err := url.Parse(site.database)
	s.Must(err)
	address.Path = "/" + name
	site.env = append(site.env, "DATABASE_URL="+address.String())
	return site
}
