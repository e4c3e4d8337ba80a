package telemetry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"time"

	service "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	resource "go.opentelemetry.io/proto/slim/otlp/resource/v1"
	otlp "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/refundry/refundry/domain/trace"
)

// The exporter's limits.
const (
	queuedParts    = 4096
	spansInRequest = 2000
	exportTries    = 3
	firstBackoff   = 500 * time.Millisecond
)

// Exporter sends spans over OTLP/HTTP.
type Exporter struct {
	collector Collector
	log       *slog.Logger
	metrics   *Metrics
	queue     chan trace.Part
}

// NewExporter makes an exporter, which sends nothing until it is Run.
func NewExporter(collector Collector, metrics *Metrics, log *slog.Logger) *Exporter {
	return &Exporter{collector, log, metrics, make(chan trace.Part, queuedParts)}
}

// Export queues parts of traces. If the queue is full it drops them, so that a slow collector never delays a refund.
func (x *Exporter) Export(parts []trace.Part) {
	for _, part := range parts {
		select {
		case x.queue <- part:
		default:
			x.metrics.spans.WithLabelValues("dropped").Add(float64(len(part.Events)))
		}
	}
}

// Run sends what is queued until stop ends, and then what is left, for at most the collector's timeout.
func (x *Exporter) Run(stop context.Context) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(stop))
	defer cancel()
	context.AfterFunc(stop, func() { time.AfterFunc(x.collector.Timeout, cancel) })
	failing := false
	for ctx.Err() == nil && (stop.Err() == nil || len(x.queue) > 0) {
		select {
		case <-stop.Done():
		case part := <-x.queue:
			spans := spansOf(part)
			for len(spans) < spansInRequest && len(x.queue) > 0 {
				spans = append(spans, spansOf(<-x.queue)...)
			}
			rejected, err := x.send(ctx, spans)
			if err != nil && !failing {
				x.log.Warn("spans are being dropped until the collector takes them again", "error", err)
			}
			failing = err != nil
			x.metrics.spans.WithLabelValues("dropped").Add(float64(rejected))
			x.metrics.spans.WithLabelValues("sent").Add(float64(len(spans) - rejected))
		}
	}
}

// errBusy marks an answer after which OTLP allows the same request again.
var errBusy = errors.New("the collector is busy or away")

// send posts the spans, with retries, and returns how many of them the collector did not take.
func (x *Exporter) send(ctx context.Context, spans []*otlp.Span) (rejected int, err error) {
	source := &resource.Resource{}
	for key, value := range x.collector.Resource {
		if value != "" {
			source.Attributes = append(source.Attributes, text(key, value))
		}
	}
	scope := &otlp.ScopeSpans{Scope: &common.InstrumentationScope{Name: "refundry"}, Spans: spans}
	batch := &otlp.ResourceSpans{Resource: source, ScopeSpans: []*otlp.ScopeSpans{scope}}
	body, err := proto.Marshal(&service.ExportTraceServiceRequest{ResourceSpans: []*otlp.ResourceSpans{batch}})
	if err != nil {
		return len(spans), err
	}
	for try := 1; ; try++ {
		rejected, err = x.post(ctx, body)
		if err == nil {
			return min(rejected, len(spans)), nil
		}
		if !errors.Is(err, errBusy) || try == exportTries {
			return len(spans), err
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstBackoff << (try - 1)):
		}
	}
}

// Redirects are not followed, because they would send the headers to an address that the operator did not choose.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (x *Exporter) post(ctx context.Context, body []byte) (rejected int, err error) {
	ctx, cancel := context.WithTimeout(ctx, x.collector.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, x.collector.URL, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	for name, value := range x.collector.Headers {
		request.Header.Set(name, value)
	}
	request.Header.Set("Content-Type", "application/x-protobuf")
	response, err := client.Do(request)
	if err != nil {
		return 0, fmt.Errorf("%w: %w", errBusy, errors.Unwrap(err))
	}
	defer response.Body.Close()
	again := []int{
		http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
	switch {
	case slices.Contains(again, response.StatusCode):
		return 0, fmt.Errorf("%w: it answered %d", errBusy, response.StatusCode)
	case response.StatusCode/100 != 2:
		return 0, fmt.Errorf("the collector answered %d", response.StatusCode)
	}
	// An answer that cannot be read is still a success.
	var answer service.ExportTraceServiceResponse
	encoded, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	_ = proto.Unmarshal(encoded, &answer)
	return int(max(0, answer.GetPartialSuccess().GetRejectedSpans())), nil
}
