package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/runtime/insight/telemetry"
	"github.com/refundry/refundry/web"
)

// observe starts the metrics and the export of spans, if the operator asked for either, and returns the handler to
// serve. Call stop after the workers have ended, because it sends the last spans.
func (c serveCmd) observe(a *app, store *db.DB, handler http.Handler) (_ http.Handler, stop func(), err error) {
	collector, err := telemetry.CollectorFrom(os.Getenv)
	if err != nil || collector == nil && c.MetricsListen == "" {
		return handler, func() {}, err
	}
	log, metrics := a.log(), telemetry.NewMetrics()
	ctx, cancel := context.WithCancel(context.WithoutCancel(a.ctx))
	var running sync.WaitGroup
	stop = func() {
		cancel()
		running.Wait()
	}
	if c.MetricsListen != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsListen)
		if err != nil {
			return nil, stop, fmt.Errorf("%w (choose another address with --metrics-listen)", err)
		}
		server := web.NewServer(metrics.Handler(), log)
		context.AfterFunc(ctx, func() { _ = server.Close() })
		running.Go(func() {
			if err := web.Serve(server, listener); err != nil {
				log.Error("metrics are no longer served", "error", err)
			}
		})
		fmt.Fprintf(a.err, "Metrics are at %s/metrics\n", listener.Addr())
	}
	store.Traced = metrics.Count
	if collector != nil {
		exporter := telemetry.NewExporter(*collector, metrics, log)
		store.Traced = func(parts []trace.Part) {
			metrics.Count(parts)
			exporter.Export(parts)
		}
		running.Go(func() { exporter.Run(ctx) })
	}
	return metrics.Time(handler), stop, nil
}
