package telemetry

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/refundry/refundry/domain/trace"
)

// Metrics counts what this process did. Every label is a tenant's id, a model's name, or one of a fixed set of codes.
type Metrics struct {
	registry                                 *prometheus.Registry
	runs, decisions, approvals, tools, spans *prometheus.CounterVec
	modelCalls, tokens, cost                 *prometheus.CounterVec
	runSeconds, requestSeconds               *prometheus.HistogramVec
}

// NewMetrics registers all metrics in a registry of their own.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		options := prometheus.CounterOpts{Namespace: "refundry", Name: name, Help: help}
		return promauto.With(registry).NewCounterVec(options, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		options := prometheus.HistogramOpts{Namespace: "refundry", Name: name, Help: help, Buckets: buckets}
		return promauto.With(registry).NewHistogramVec(options, labels)
	}
	return &Metrics{
		registry: registry,
		runs: counter("runs_total", "Runs that were recorded.",
			"tenant", "stop_reason", "why"),
		decisions: counter("gate_decisions_total", "Decisions of the gate.",
			"tenant", "tool", "decision", "reason"),
		approvals: counter("approvals_total", "Approvals asked for, and what became of them.",
			"tenant", "tool", "status"),
		tools: counter("tool_calls_total", "The agent's reads, and the answers to the executor's calls.",
			"tenant", "tool", "status"),
		modelCalls: counter("model_calls_total", "Calls to models in recorded runs.",
			"tenant", "model", "status"),
		tokens: counter("model_tokens_total", "Their tokens.",
			"tenant", "model", "direction"),
		cost: counter("model_cost_total", "Their cost, in the currency of the prices.",
			"tenant", "model"),
		spans: counter("exported_spans_total", "Spans for the OpenTelemetry collector.",
			"outcome"),
		runSeconds: histogram("run_duration_seconds", "How long the agent took.",
			prometheus.ExponentialBuckets(0.001, 4, 10), "tenant"),
		requestSeconds: histogram("http_request_duration_seconds", "How long the console and the API took.",
			prometheus.DefBuckets, "method", "code"),
	}
}

// Count adds the events of these parts of traces to the metrics.
func (m *Metrics) Count(parts []trace.Part) {
	for _, part := range parts {
		for _, e := range part.Events {
			m.count(part.Tenant, e)
		}
	}
}

func (m *Metrics) count(tenant string, e trace.Event) {
	switch e.Span {
	case trace.Run:
		m.runs.WithLabelValues(tenant, string(e.Status), string(e.Reason)).Inc()
		m.runSeconds.WithLabelValues(tenant).Observe(e.Took.Seconds())
	case trace.Policy:
		m.decisions.WithLabelValues(tenant, string(e.Tool), string(e.Decision), string(e.Reason)).Inc()
	case trace.Approval:
		m.approvals.WithLabelValues(tenant, string(e.Tool), string(e.Status)).Inc()
	case trace.Tool:
		m.tools.WithLabelValues(tenant, string(e.Tool), string(e.Status)).Inc()
	case trace.Model, trace.Eval:
		if e.Model != "" {
			m.modelCalls.WithLabelValues(tenant, e.Model, string(e.Status)).Inc()
			// A counter panics if it is lowered, and these figures come from the model's server.
			m.tokens.WithLabelValues(tenant, e.Model, "input").Add(float64(max(0, e.InputTokens)))
			m.tokens.WithLabelValues(tenant, e.Model, "output").Add(float64(max(0, e.OutputTokens)))
			m.cost.WithLabelValues(tenant, e.Model).Add(float64(max(0, e.CostMicros)) / 1e6)
		}
	}
}

// Time measures a handler's requests.
func (m *Metrics) Time(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerDuration(m.requestSeconds, next)
}

// Handler answers GET /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}
