package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/db/local"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
)

// moment is a point in a refund's life at which a storm may strike.
type moment int

const (
	submitted moment = iota
	approved
	paid   // the provider has the refund, and has not answered yet
	mailed // likewise the notice
	moments
)

// storm is two servers on a PostgreSQL of their own, and the faults that strike them.
type storm struct {
	*site
	dir     string
	servers [2]atomic.Pointer[server]
	// plan has the fault, if any, for each refund at each moment. It follows from the seed alone.
	plan   map[[2]int]func()
	struck sync.Mutex
	faults atomic.Int64
}

func newStorm(t *testing.T) *storm {
	dir, err := os.MkdirTemp("/tmp", "refundry-crash")
	must(t, err)
	postgres, err := local.Start(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { must(t, cmp.Or(postgres.Close(), os.RemoveAll(dir))) })
	url, err := postgres.Database(t.Context(), "crash")
	must(t, err)
	s := &storm{dir: dir, plan: map[[2]int]func(){}, site: &site{
		TB: t, database: url, env: []string{"DATABASE_URL=" + url, "REFUNDRY_SECRET_KEY=" + dbtest.SecretKey}, tokens: map[string]string{},
	}}
	s.addTenant("acme", "approval")
	return s
}

func (s *storm) restart(i int) {
	if old := s.servers[i].Load(); old != nil {
		old.kill()
	}
	s.servers[i].Store(s.serve())
}

// crashPostgres stops it with no checkpoint, so that it recovers from its log.
func (s *storm) crashPostgres() {
	lock := filepath.Join(s.dir, "postgres", "postmaster.pid")
	text, err := os.ReadFile(lock)
	must(s, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	must(s, cmp.Or(err, syscall.Kill(pid, syscall.SIGQUIT)))
	eventually(s, "PostgreSQL has gone", func() bool { _, err := os.Stat(lock); return err != nil })
	again, err := local.Start(context.Background(), s.dir)
	must(s, err)
	must(s, again.Close())
}

// forecast strikes each moment with each kind of fault, rounds times over.
func (s *storm) forecast(dice *rand.Rand, refunds, rounds int, control control) {
	cut := func() {
		_, _ = control.db.ExecContext(s.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'crash' AND pid <> pg_backend_pid()`)
	}
	for range rounds {
		for at := range moments {
			one := dice.IntN(2)
			for _, fault := range []func(){func() { s.restart(0); s.restart(1) }, func() { s.restart(one) }, cut} {
				s.plan[[2]int{1 + dice.IntN(refunds), int(at)}] = fault
			}
		}
		s.plan[[2]int{1 + dice.IntN(refunds), int(paid)}] = s.crashPostgres
	}
}

func (s *storm) strike(refund int, at moment) {
	s.struck.Lock()
	defer s.struck.Unlock()
	key := [2]int{refund, int(at)}
	if fault := s.plan[key]; fault != nil {
		delete(s.plan, key)
		s.faults.Add(1)
		fault()
	}
}

// insist repeats a call, on either server, until it is answered.
func (s *storm) insist(role, method, path, body string) (status int, answer []byte) {
	turn := 0
	eventually(s, path+" is answered", func() bool {
		turn++
		status, answer = s.servers[turn%2].Load().call(role, method, path, body)
		return status != 0 && status < http.StatusInternalServerError
	})
	return status, answer
}

func setting(name string, otherwise int) int {
	n, _ := strconv.Atoi(os.Getenv(name))
	return cmp.Or(n, otherwise)
}

var number = regexp.MustCompile(`\d+`)

func numberIn(text string) int { n, _ := strconv.Atoi(number.FindString(text)); return n }

// make soak runs this with 2,000 refunds. One in ten is never approved.
func TestEveryApprovedRefundIsPaidOnceThroughKillsRestartsAndLostAnswers(t *testing.T) {
	t.Parallel()
	refunds, seed := setting("REFUNDRY_CRASH_REFUNDS", 100), setting("REFUNDRY_CRASH_SEED", 1)
	t.Logf("REFUNDRY_CRASH_SEED=%d", seed)
	s, dice := newStorm(t), rand.New(rand.NewPCG(uint64(seed), 0))
	control, ledger, relay := s.sql(), s.connect(), mailtest.NewRelay(t, mailtest.Security{})
	control.db.SetMaxIdleConns(0) // its connections are cut too
	flags := []string{"connector", "set", "mail", "smtp", "--tenant", "acme"}
	for key, value := range relay.Values {
		flags = append(flags, "--"+string(key), value)
	}
	s.run(flags...)
	s.forecast(dice, refunds, 1+refunds/400, control)
	lost := map[int]bool{}
	for range refunds / 10 {
		lost[1+dice.IntN(refunds)] = true
	}
	ledger.After(func(e shoptest.Entry) bool {
		s.strike(numberIn(e.Order), paid)
		return e.Calls == 1 && lost[numberIn(e.Order)]
	})
	relay.After(func(m mailtest.Sent) { s.strike(numberIn(m.To[0]), mailed) })
	s.restart(0)
	s.restart(1)
	tickets := (&load{server: s.servers[0].Load()}).prepare(refunds)

	parallel(refunds, func(i int) {
		s.insist("support", "POST", "/tickets", list(tickets[i:i+1]))
		s.strike(i+1, submitted)
	})
	parallel(refunds, func(i int) {
		var r result
		eventually(t, "a ticket awaits approval", func() bool {
			_, answer := s.insist("support", "GET", fmt.Sprint("/tickets/T-", i+1), "")
			return json.Unmarshal(answer, &r) == nil && r.Status == "awaiting_approval"
		})
		if (i+1)%10 != 0 {
			if status, answer := s.insist("finance", "POST", r.decisionPath(), r.approval()); !strings.Contains(string(answer), `"decision":"approve"`) {
				t.Errorf("T-%d: %d %s", i+1, status, answer)
			}
			s.strike(i+1, approved)
		}
	})

	// A notice that a fault may have let through is a person's to check, and nothing else may be left.
	want, began := refunds-refunds/10, time.Now()
	for settled := 0; settled < want; {
		// Faults go on striking, and each kill costs a lease, so only a standstill is a failure.
		eventually(t, "another approved ticket is done, or waits only for that", func() bool {
			before := settled
			_ = control.db.QueryRowContext(t.Context(), `SELECT count(*) FROM tickets WHERE status = 'done' OR detail->>'code' = 'next.send_customer_message'`).Scan(&settled)
			time.Sleep(100 * time.Millisecond)
			return settled > before
		})
	}
	s.struck.Lock()
	clear(s.plan)
	s.struck.Unlock()
	s.checkOnce(control, ledger, relay, want)
	t.Logf("%d refunds paid through %d faults and %d lost answers; %d notices left to a person; settled %.0f s after the last approval",
		want, s.faults.Load(), len(lost), want-control.count(`SELECT count(*) FROM tickets WHERE status = 'done'`), time.Since(began).Seconds())
	for i := range s.servers {
		s.servers[i].Load().kill()
	}
}

func (s *storm) checkOnce(control control, ledger *shoptest.Ledger, relay *mailtest.Relay, want int) {
	refunded, told := map[int]int{}, map[int]int{}
	for _, e := range ledger.Entries() {
		n := numberIn(e.Order)
		price := []int{5 + n%90, 12, 8}[n%3]
		if refunded[n]++; n%10 == 0 || refunded[n] > 1 || e.Amount != fmt.Sprintf("%d.00", price*(1+n%2)) {
			s.Errorf("order %d was paid %s, as its refund number %d", n, e.Amount, refunded[n])
		}
	}
	for _, m := range relay.Sent() {
		if n := numberIn(m.To[0]); n > 0 {
			if told[n]++; told[n] > 1 || refunded[n] == 0 {
				s.Errorf("customer %d got %d notices of %d refunds", n, told[n], refunded[n])
			}
		}
	}
	for query, n := range map[string]int{
		`SELECT count(*) FROM steps WHERE money AND state = 'succeeded'`:  want,
		`SELECT count(*) FROM ledger`:                                     want,
		`SELECT count(*) FROM tickets WHERE status = 'awaiting_approval'`: want / 9,
	} {
		if got := control.count(query); got != n || len(refunded) != want {
			s.Errorf("%s is %d, want %d; the provider paid %d of %d", query, got, n, len(refunded), want)
		}
	}
	if done := control.count(`SELECT count(*) FROM tickets WHERE status = 'done'`); done > len(told) {
		s.Errorf("%d tickets are done, but only %d customers were told", done, len(told))
	}
	s.run("audit", "verify", "--tenant", "acme")
}
