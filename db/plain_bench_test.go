package db_test

import (
	"database/sql"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
)

// These benchmarks time what PostgreSQL alone can do in place of our search index and our daily roll-ups.
//
//	go test ./db -run '^$' -bench Plain -benchtime 20x -plain-tickets 1000000
var plainTickets = flag.Int("plain-tickets", 200_000, "how many tickets the Plain benchmarks seed")

// There are 3,000 tickets a day, as in the benchmark of the pages. The rows are far narrower than real ones,
// and hold only what the queries need. That favours the plain way.
const (
	seedTexts = `
		CREATE TABLE plain (tenant text NOT NULL, id int, at timestamptz, body text, words tsvector);
		CALL keep_tenants_apart('plain');
		INSERT INTO plain (id, at, body, words)
			SELECT n, now() - n * interval '28.8 seconds', body, to_tsvector('simple', body)
			FROM generate_series(1, current_setting('bench.tickets')::int) n, concat_ws(' ',
				'one lamp arrived cracked, ana', CASE n % 2 WHEN 0 THEN 'red' ELSE 'blue' END,
				'word' || n % 97, 'name' || n % 5003, CASE n % 100000 WHEN 1 THEN 'zeppelin' ELSE 'parcel' END) body;
		CREATE INDEX ON plain (tenant, at DESC);
		CREATE INDEX ON plain USING gin (words);
		CREATE INDEX ON plain USING gin (body gin_trgm_ops)`

	seedFacts = `
		CREATE TABLE plain (tenant text NOT NULL, day date, currency text, escalated text,
			request bool, unaided bool, decided bool, unchanged bool, caught bool,
			cost int, excess int, investigating int, approving int, executing int);
		CALL keep_tenants_apart('plain');
		INSERT INTO plain
			SELECT current_setting('app.tenant'), (now() - n * interval '28.8 seconds')::date, 'USD',
				CASE WHEN n % 7 = 0 THEN 'reason_' || n % 12 END, true, n % 7 <> 0, true, n % 7 <> 0, n % 7 = 0,
				900, CASE n % 3000 WHEN 0 THEN 900 ELSE 0 END, 900, 900, 900
			FROM generate_series(1, current_setting('bench.tickets')::int) n;
		CREATE INDEX ON plain (tenant, day, currency, escalated)
			INCLUDE (request, unaided, decided, unchanged, caught, cost, excess, investigating, approving, executing)`
)

func BenchmarkPlainSearch(b *testing.B) {
	const (
		fullText = `SELECT id FROM plain WHERE tenant = 'acme' AND words @@ plainto_tsquery('simple', $1)
			ORDER BY at DESC LIMIT 50`
		trigrams = `SELECT id FROM plain WHERE tenant = 'acme' AND body ILIKE $1 ORDER BY at DESC LIMIT 50`
	)
	conn := seedPlain(b, seedTexts)
	searches := func(b *testing.B) {
		timeQuery(b, conn, "full text, a common word", fullText, "lamp")
		timeQuery(b, conn, "full text, a rare word", fullText, "zeppelin")
		timeQuery(b, conn, "full text, common words that never meet", fullText, "lamp arrived cracked red blue")
		timeQuery(b, conn, "trigrams, a rare word", trigrams, "%zeppelin%")
	}
	b.Run("row security", searches)

	// For comparison only. PostgreSQL may then use the GIN indexes, but nothing keeps the tenants apart.
	execPlain(b, conn, `ALTER TABLE plain DISABLE ROW LEVEL SECURITY`)
	b.Run("no row security", searches)
}

func BenchmarkPlainFigures(b *testing.B) {
	const overview = `
		SELECT json_build_array(day, currency, escalated, count(*),
			count(*) FILTER (WHERE request), count(*) FILTER (WHERE unaided), count(*) FILTER (WHERE decided),
			count(*) FILTER (WHERE unchanged), count(*) FILTER (WHERE caught), count(cost), sum(cost),
			count(*) FILTER (WHERE excess > 0), sum(excess) FILTER (WHERE excess > 0),
			count(*) FILTER (WHERE excess < 0), sum(excess) FILTER (WHERE excess < 0),
			count(investigating), sum(investigating), count(approving), sum(approving),
			count(executing), sum(executing))
		FROM plain WHERE day > current_date - $1::int GROUP BY day, currency, escalated`
	conn := seedPlain(b, seedFacts)
	// The overview also reads as many days before its period.
	timeQuery(b, conn, "7 days", overview, 14)
	timeQuery(b, conn, "28 days", overview, 56)
}

// seedPlain makes the table "plain", with the same role and row security as the product's tables.
func seedPlain(b *testing.B, seed string) *sql.Conn {
	ctx, url := b.Context(), dbtest.URL(b)
	admin, err := sql.Open("postgres", url)
	dbtest.Must(b, err)
	defer admin.Close()
	_, err = admin.ExecContext(ctx, `CREATE EXTENSION pg_trgm`)
	dbtest.Must(b, err)

	migrated, err := db.Open(ctx, url, db.DefaultPool)
	dbtest.Must(b, err)
	dbtest.Must(b, migrated.Close())

	pool, err := db.Connect(ctx, url)
	dbtest.Must(b, err)
	b.Cleanup(func() { dbtest.Must(b, pool.Close()) })
	conn, err := pool.Conn(ctx)
	dbtest.Must(b, err)
	b.Cleanup(func() { dbtest.Must(b, conn.Close()) })

	// The product turns sequential scans off. Here the planner may choose whatever it thinks best.
	execPlain(b, conn, `RESET enable_seqscan; SET app.tenant = acme`)
	execPlain(b, conn, fmt.Sprint(`SET bench.tickets = `, *plainTickets))
	execPlain(b, conn, seed)
	execPlain(b, conn, `VACUUM ANALYZE plain`)
	return conn
}

func execPlain(b *testing.B, conn *sql.Conn, statements string) {
	_, err := conn.ExecContext(b.Context(), statements)
	dbtest.Must(b, err)
}

// timeQuery reports the median and the 95th percentile of a query's time, and how many rows it returns.
func timeQuery(b *testing.B, conn *sql.Conn, name, query string, arg any) {
	b.Run(name, func(b *testing.B) {
		var milliseconds []float64
		var rows int64
		for b.Loop() {
			began := time.Now()
			result, err := conn.ExecContext(b.Context(), query, arg)
			dbtest.Must(b, err)
			milliseconds = append(milliseconds, time.Since(began).Seconds()*1000)
			rows, err = result.RowsAffected()
			dbtest.Must(b, err)
		}
		slices.Sort(milliseconds)
		b.ReportMetric(milliseconds[len(milliseconds)/2], "median-ms")
		b.ReportMetric(milliseconds[(len(milliseconds)-1)*95/100], "p95-ms")
		b.ReportMetric(float64(rows), "rows")
	})
}
