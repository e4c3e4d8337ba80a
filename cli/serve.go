package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/local"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/demo"
	"github.com/refundry/refundry/runtime/insight/reports"
	"github.com/refundry/refundry/runtime/workflow/executor"
	"github.com/refundry/refundry/runtime/workflow/orchestrator"
	"github.com/refundry/refundry/web"
)

// drainTime is how long requests and jobs under way get to finish after a signal.
const drainTime = 20 * time.Second

// Unless the operator sets GOGC, the heap may grow past its live data by a quarter, and by 12 MB more.
// The quarter keeps a busy server under 100 MB. The 12 MB keep the collector from running many times a second while
// the live data is small: they are a quarter of the ballast, which counts as live although its pages are never touched.
const (
	gcPercent = 25
	ballast   = 48 << 20
)

type serveCmd struct {
	Listen string `default:"127.0.0.1:8080" help:"Address to listen on."`
	Demo   bool   `help:"Serve a fresh demo shop, from a database of its own on the embedded PostgreSQL."`

	MetricsListen string `help:"Address at which to serve Prometheus metrics, with no sign-in. Off unless given." placeholder:"ADDRESS"`

	SignIn signInFlags `embed:"" group:"Signing in"`
	Models crewFlags   `embed:"" group:"Models"`
}

func (c serveCmd) Validate() error { return c.Models.check() }

func (c serveCmd) Run(a *app) error {
	if c.Demo && !web.Loopback(c.Listen) {
		return errors.New("the demo has no passwords, so it listens only on loopback, such as 127.0.0.1:8080")
	}
	// First, so that a second demo fails here and leaves the first one's data alone.
	listener, err := new(net.ListenConfig).Listen(a.ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen)", err)
	}
	defer listener.Close()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
		defer runtime.KeepAlive(make([]byte, ballast))
	}
	if a.DatabaseURL != "" && !c.Demo {
		return a.open(a.DatabaseURL, func(store *db.DB) error { return c.serve(a, store, listener, nil) })
	}
	return a.withEmbedded(func(server *local.Server) error {
		serve := func(store *db.DB) error { return c.serve(a, store, listener, server) }
		if !c.Demo {
			return a.openEmbedded(server, embeddedDatabase, serve)
		}
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		database := "demo_" + port
		if err := server.Drop(a.ctx, database); err != nil {
			return err
		}
		return errors.Join(a.openEmbedded(server, database, serve), server.Drop(context.WithoutCancel(a.ctx), database))
	})
}

// serve works until a signal comes. embedded is nil if the database is someone else's to keep running.
func (c serveCmd) serve(a *app, store *db.DB, listener net.Listener, embedded *local.Server) error {
	log, investigator := a.log(), c.Models.agent()
	if c.Models.ModelURL == "" && !investigator.Slow {
		log.Info("the plain reader hands most mail to support; `refundry reader install` gets the learned one")
	}
	if a.PublicURL == "" {
		store.PublicURL = "http://" + listener.Addr().String()
	}
	greeting, err := c.prepare(a, store, store.PublicURL)
	if err != nil {
		return err
	}
	console := handlers.App{DB: store, Agent: investigator, Demo: c.Demo}
	if err := c.SignIn.configure(&console); err != nil {
		return err
	}
	handler, err := web.New(a.ctx, console, log)
	if err != nil {
		return err
	}
	handler, stopObserving, err := c.observe(a, store, handler)
	defer stopObserving()
	if err != nil {
		return err
	}
	workers, work := db.NewWorkers(log), orchestrator.Orchestrator{DB: store, Agent: investigator}
	modelQueue := work.StartModelQueue(a.ctx, c.Models.ModelConcurrency, log)
	work.Register(workers, modelQueue)
	executor.Executor{DB: store}.Register(workers)
	if err := (reports.Scorer{DB: store, Agent: investigator}).Register(a.ctx, workers); err != nil {
		return err
	}
	stopWorkers, err := store.StartWorkers(a.ctx, workers)
	if err != nil {
		return err
	}

	server := web.NewServer(handler, log)
	group, ctx := errgroup.WithContext(a.ctx)
	group.Go(func() error { return web.Serve(server, listener) })
	if embedded != nil {
		group.Go(func() error { return embedded.KeepRunning(ctx, log) })
	}
	group.Go(func() error {
		work.KeepSweeping(ctx, log)
		drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
		defer cancel()
		defer modelQueue.Stop(drain)
		shutdownErr := server.Shutdown(drain)
		return errors.Join(shutdownErr, stopWorkers(drain))
	})
	fmt.Fprintln(a.err, greeting)
	return group.Wait()
}

// prepare fills the demo, or makes the first admin's link, and returns what to tell the operator.
func (c serveCmd) prepare(a *app, store *db.DB, address string) (string, error) {
	if c.Demo {
		return "The demo shop is open. Sign in at " + address + "/demo", demo.Fill(a.ctx, store)
	}
	code, err := accounts.Accounts{DB: store}.SetupLink(a.ctx)
	if code == "" {
		return "Refundry is at " + address, err
	}
	return "Create the first admin and shop at this link, which works once:\n" + address + "/setup/" + string(code), err
}
