package telemetry

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/trace"
)

func collectorFrom(variables ...string) (*Collector, error) {
	return CollectorFrom(func(name string) string {
		for _, variable := range variables {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	})
}

func TestTheStandardVariablesNameTheCollector(t *testing.T) {
	const base = "OTEL_EXPORTER_OTLP_ENDPOINT=https://otel.example/in/"
	got, err := collectorFrom(base, "OTEL_EXPORTER_OTLP_HEADERS=a=b", "OTEL_EXPORTER_OTLP_TRACES_HEADERS=Authorization=Basic%20a+b=, x=y", "OTEL_RESOURCE_ATTRIBUTES=zone=eu")
	want := &Collector{"https://otel.example/in/v1/traces", map[string]string{"Authorization": "Basic a+b=", "x": "y"}, 10 * time.Second, map[string]string{"zone": "eu", "service.name": "refundry"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, _ := collectorFrom(base, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=https://otel.example/as-is"); got.URL != "https://otel.example/as-is" {
		t.Errorf("got %s", got.URL)
	}
	for _, off := range [][]string{nil, {base, "OTEL_SDK_DISABLED=TRUE"}, {base, "OTEL_TRACES_EXPORTER=none"}} {
		if got, err := collectorFrom(off...); got != nil || err != nil {
			t.Errorf("%v gives %+v, %v", off, got, err)
		}
	}
	for _, bad := range []string{"TRACES_ENDPOINT=planted:4318", "PROTOCOL=grpc", "TIMEOUT=5s", "HEADERS=planted"} {
		if _, err := collectorFrom(base, "OTEL_EXPORTER_OTLP_"+bad); err == nil || strings.Contains(err.Error(), "planted") {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

func TestSpansNestInTheirRoundsAndALaterPartJoinsItsRun(t *testing.T) {
	run := spansOf(trace.Part{Run: "tr_1", Events: trace.Events{
		{Span: trace.Policy, Actor: gate.Maker, Tool: gate.Agent, Ended: 1005},
		{Span: trace.Tool, Actor: gate.Maker, Tool: gate.LookupOrder, Ended: 1030, Took: 10 * time.Microsecond},
		{Span: trace.Model, Actor: gate.Maker, Ended: 1050, Took: 40 * time.Microsecond},
		{Span: trace.Run, Ended: 1100, Took: 100 * time.Microsecond},
	}})
	all := slices.Concat(run, spansOf(trace.Part{Run: "tr_1", Events: trace.Events{{Span: trace.Approval, Ended: 9000}}}))
	names := map[string]string{}
	for _, span := range all {
		names[string(span.TraceId)+string(span.SpanId)] = span.Name
	}
	for i, want := range []string{"run", "maker", "run", "", "run"} {
		if got := names[string(all[i].TraceId)+string(all[i].ParentSpanId)]; got != want {
			t.Errorf("%s is within %q, want %q", all[i].Name, got, want)
		}
	}
}

func TestAFullQueueDropsSpansAndABusyCollectorIsAskedAgain(t *testing.T) {
	var calls atomic.Int32
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer collector.Close()
	metrics := NewMetrics()
	exporter := NewExporter(Collector{URL: collector.URL, Timeout: time.Minute}, metrics, slog.New(slog.DiscardHandler))
	for range 4100 {
		exporter.Export([]trace.Part{{Run: "tr_1", Events: trace.Events{{Span: trace.Run}}}})
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	exporter.Run(stopped)

	page := httptest.NewRecorder()
	metrics.Handler().ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	for _, want := range []string{`refundry_exported_spans_total{outcome="sent"} 4096`, `refundry_exported_spans_total{outcome="dropped"} 4`} {
		if !strings.Contains(page.Body.String(), want+"\n") {
			t.Errorf("%s is missing from\n%s", want, page.Body)
		}
	}
}
