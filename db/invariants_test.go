package db_test

import (
	"database/sql"
	"errors"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/e2e/shoptest"
)

func shopWithAPaidAndAPendingRefund(t *testing.T) *shoptest.Shop {
	s := shoptest.New(t)
	s.Connect()
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Request("T-1", policy.Damaged, order.Units{"1": 1}).Approve()
	s.Request("T-2", policy.Damaged, order.Units{"2": 1}).Offers("40.00")
	return s
}

func TestPostgreSQLRefusesEachBreachOfAnInvariant(t *testing.T) {
	t.Parallel()
	s := shopWithAPaidAndAPendingRefund(t)
	for statement, refusal := range map[string]string{
		`UPDATE audit SET actor = 'x'`:                                        "not allowed",
		`DELETE FROM audit`:                                                   "not allowed",
		`TRUNCATE audit`:                                                      "not allowed",
		`UPDATE actions SET args = '{}'`:                                      "not allowed",
		`UPDATE actions SET personal = '{"text": "x"}'`:                       "not allowed",
		`UPDATE policies SET source = ''`:                                     "not allowed",
		`INSERT INTO actions (id, args, args_hash) VALUES ('a', '{}', 'f00')`: "check constraint",
		`UPDATE approvals SET status = 'pending' WHERE status = 'approved'`:   "not allowed",
		`UPDATE approvals SET status = 'approved' WHERE status = 'pending'`:   "approved_by_someone",
		`UPDATE approvals SET holds = true WHERE ticket_id = 'T-1'`:           "one_money_action_an_order",
		`UPDATE tickets SET due_at = NULL`:                                    "never_stranded",
		`UPDATE orders SET tenant = 'other'`:                                  "row-level security",
		`INSERT INTO messages (id, ticket_id, kind, author, at, body) VALUES ('m', 'T-9', '', '', now(), '')`: "foreign key",
	} {
		err := s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error { return tx.Exec(statement) })
		if err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v, want %q", statement, err, refusal)
		}
	}
}

func TestEveryTableOfAShopHidesItsRowsFromOtherTenants(t *testing.T) {
	t.Parallel()
	s := shopWithAPaidAndAPendingRefund(t)
	other := s.Neighbour(shop.Tenant{ID: "other"})
	s.Must(s.DB.Global(t.Context(), func(tx *db.Tx) error {
		open, err := db.Column[string](tx, `
			SELECT relname FROM pg_class c WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND NOT relforcerowsecurity
				AND relname NOT LIKE 'river\_%' AND relname NOT IN ('tenants', 'users', 'credentials', 'cookie_key', 'throttles', 'submissions', 'serving', 'goose_db_version')`)
		if len(open) > 0 || err != nil {
			t.Errorf("these tables lack forced row security: %v (%v)", open, err)
		}
		guarded, err := db.Column[string](tx, `SELECT relname FROM pg_class WHERE relforcerowsecurity`)
		for _, tenant := range []shop.TenantID{"", other.ID} {
			if tenant != "" {
				s.Must(tx.Enter(tenant))
			}
			for _, table := range guarded {
				if n, err := db.First(db.Column[int](tx, `SELECT count(*) FROM `+table+` WHERE tenant = 'acme'`)); n > 0 || err != nil {
					t.Errorf("tenant %q sees %d of acme's %s (%v)", tenant, n, table, err)
				}
			}
		}
		return err
	}))
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	store, err := db.Open(t.Context(), url, 2)
	dbtest.Must(t, err)
	dbtest.Must(t, store.Global(t.Context(), func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	}))
	dbtest.Must(t, store.Close())
	if _, err := db.Open(t.Context(), url, 2); err == nil || !strings.Contains(err.Error(), "run a newer refundry") {
		t.Errorf("got %v", err)
	}
}

func TestAPlainOwnerNeedsNoOtherRightAndASuperuserTakesItsRole(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	admin, err := sql.Open("postgres", url)
	dbtest.Must(t, err)
	_, err = admin.ExecContext(t.Context(), `DO $$ BEGIN
		BEGIN CREATE ROLE plain_owner LOGIN; EXCEPTION WHEN duplicate_object THEN END;
		EXECUTE format('ALTER DATABASE %I OWNER TO plain_owner', current_database());
	END $$`)
	dbtest.Must(t, errors.Join(err, admin.Close()))
	for _, url := range []string{strings.Replace(url, "user=refundry", "user=plain_owner", 1), url} {
		store, err := db.Open(t.Context(), url, 2)
		dbtest.Must(t, err)
		if role, err := db.First(db.Column[string](store.Lookup(t.Context()), `SELECT current_user`)); role != "plain_owner" {
			t.Errorf("it works as %q (%v)", role, err)
		}
		dbtest.Must(t, store.Close())
	}
}

// The first migration says why. Uploads are few, and are listed by the tenant alone.
func TestNoIndexCanBeScannedForAWholeTenantInPlaceOfALookup(t *testing.T) {
	t.Parallel()
	whole, err := db.Column[string](dbtest.Open(t).Lookup(t.Context()), `
		SELECT pg_get_indexdef(indexrelid) FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
		WHERE relrowsecurity AND NOT indisprimary AND indpred IS NULL AND relname <> 'uploads'`)
	if dbtest.Must(t, err); len(whole) > 0 {
		t.Errorf("these must be partial:\n%s", strings.Join(whole, "\n"))
	}
}
