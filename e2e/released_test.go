package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

const (
	releasedDir = "testdata/released/"
	makeDump    = "go test ./e2e -run Released -release"
	// releasedPayments is no real address. A ledger stands in as its proxy, so a dump's connector works as it was stored.
	releasedPayments = "http://payments.invalid/refunds"
)

// release is what a dump held on the day that it was made. It stands beside NNN.sql.gz as NNN.json.
type release struct {
	Migrations  map[string]string `json:"migrations"`
	AuditHead   string            `json:"audit_head"`
	MonthDigest string            `json:"month_digest"`
	Tickets     map[string]result `json:"tickets"`
}

// migrations gives the digest of each one up to a number, by its file's name.
func migrations(t testing.TB, upTo string) map[string]string {
	digests := map[string]string{}
	files, err := fs.Glob(db.Migrations, "*/*.sql")
	must(t, err)
	for _, file := range files {
		if name := path.Base(file); name[:len(upTo)] <= upTo {
			text, err := db.Migrations.ReadFile(file)
			must(t, err)
			digests[name] = fmt.Sprintf("%x", sha256.Sum256(text))
		}
	}
	return digests
}

// serveInto gives the shop's people new tokens, since a dump's own would run out, and pays into the ledger.
func (s *site) serveInto(ledger *shoptest.Ledger) *server {
	for _, role := range []string{"support", "finance"} {
		s.tokens[role] = s.run("token", "add", role+"@example.com", "--tenant", "acme")
	}
	s.env = append(s.env, "HTTP_PROXY="+ledger.URL, "NO_PROXY=localhost")
	ledger.Answer("pending")
	return s.serve()
}

func (s *server) result(id string) result {
	return s.until(id, "is read", func(result) bool { return true })
}

func TestEveryReleasedDumpOpensWhole(t *testing.T) {
	if *releasing {
		dumpThisSchema(t)
	} else {
		t.Parallel()
	}
	dumps, err := filepath.Glob(releasedDir + "*.sql.gz")
	if must(t, err); len(dumps) == 0 {
		t.Fatal("there is no dump: run " + makeDump)
	}
	for _, dump := range dumps {
		number := strings.TrimSuffix(filepath.Base(dump), ".sql.gz")
		t.Run(number, func(t *testing.T) { opensWhole(t, number) })
	}
}

func opensWhole(t *testing.T, number string) {
	var was release
	text, err := os.ReadFile(releasedDir + number + ".json")
	must(t, err)
	must(t, json.Unmarshal(text, &was))
	now := migrations(t, number)
	for _, names := range []map[string]string{was.Migrations, now} {
		for name := range names {
			if now[name] != was.Migrations[name] {
				t.Fatalf("%s was edited, added or removed since dump %s was made, and a database at that schema would never get the change. "+
					"Put it in a new migration or, if %[2]s is not released yet, run: %s", name, number, makeDump)
			}
		}
	}

	site, ledger := newSite(t), shoptest.NewLedger(t)
	site.run("restore", releasedDir+number+".sql.gz")
	s := site.serveInto(ledger)
	for id, want := range was.Tickets {
		got, _ := json.Marshal(s.result(id))
		if want, _ := json.Marshal(want); !bytes.Equal(got, want) {
			t.Errorf("%s is %s, want %s", id, got, want)
		}
	}
	export := filepath.Join(t.TempDir(), "march.xlsx")
	site.run("books", "export", "2026-03", "--tenant", "acme", "--out", export)
	site.run("books", "verify", export, "--digest", was.MonthDigest)

	store, err := db.Open(t.Context(), site.database, db.DefaultPool)
	must(t, err)
	defer store.Close()
	_, err = desk.Desk{DB: store, By: shop.Operator("acme")}.ReconcileRestore(t.Context(), nil)
	must(t, err)
	// The ledger takes only what is signed with the connector's secret.
	ledger.Answer("succeeded")
	waiting := was.Tickets["T-waiting"]
	s.expect(http.StatusOK, "finance", "POST", waiting.decisionPath(), waiting.approval())
	s.untilPaid("T-waiting")
	s.untilPaid("T-pending")
	ledger.Expect(t, "40.00", "165.00")
	site.run("audit", "verify", "--tenant", "acme", "--head", was.AuditHead)
}
