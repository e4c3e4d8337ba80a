package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/telemetry"
	"github.com/refundry/refundry/runtime/trace"
)

// httpServer is a server with our limits, whose own complaints go to our log.
func httpServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

// observe starts the metrics and the export of spans, if the operator asked for either, and returns the handler to serve.
// stop sends the last spans, so it comes after the workers have ended.
func (c serveCmd) observe(a *app, store *db.DB, handler http.Handler) (_ http.Handler, stop func(), err error) {
	collector, err := telemetry.CollectorFrom(os.Getenv)
	if err != nil || collector == nil && c.MetricsListen == "" {
		return handler, func() {}, err
	}
	log, metrics := a.log(), telemetry.NewMetrics()
	ctx, cancel := context.WithCancel(context.WithoutCancel(a.ctx))
	var running sync.WaitGroup
	stop = func() { cancel(); running.Wait() }
	if c.MetricsListen != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsListen)
		if err != nil {
			return nil, stop, fmt.Errorf("%w (choose another address with --metrics-listen)", err)
		}
		server := httpServer(metrics.Handler(), log)
		context.AfterFunc(ctx, func() { _ = server.Close() })
		running.Go(func() {
			if err := server.Serve(listener); ctx.Err() == nil {
				log.Error("metrics are no longer served", "error", err)
			}
		})
		fmt.Fprintf(a.err, "Metrics are at %s/metrics\n", listener.Addr())
	}
	if store.Traced = metrics.Count; collector != nil {
		exporter := telemetry.NewExporter(*collector, metrics, log)
		store.Traced = func(parts []trace.Part) { metrics.Count(parts); exporter.Export(parts) }
		running.Go(func() { exporter.Run(ctx) })
	}
	return metrics.Time(handler), stop, nil
}
