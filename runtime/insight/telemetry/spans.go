package telemetry

import (
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"strings"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	otlp "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/refundry/refundry/domain/trace"
)

const traceIDBytes, spanIDBytes = 16, 8

// spansOf makes a span of each event. The trace's id and the root span's id are derived from the run's id, so that an
// approval joins its run's trace days later and from any process.
func spansOf(part trace.Part) []*otlp.Span {
	sum := sha256.Sum256([]byte(part.Run))
	traceID, root := sum[:traceIDBytes], sum[traceIDBytes:traceIDBytes+spanIDBytes]
	shared := []*common.KeyValue{
		text("refundry.tenant", part.Tenant),
		text("refundry.ticket", trace.Redact(part.Ticket)),
		text("refundry.trace_id", string(part.Run)),
	}
	spans := make([]*otlp.Span, len(part.Events))
	for i, e := range part.Events {
		span := spanOf(e)
		span.TraceId, span.SpanId = traceID, root
		span.Attributes = append(span.Attributes, shared...)
		if e.Span != trace.Run {
			span.SpanId, span.ParentSpanId = make([]byte, spanIDBytes), root
			rand.Read(span.SpanId)
		}
		spans[i] = span
	}
	for i, parent := range part.Events.Within() {
		if parent >= 0 {
			spans[i].ParentSpanId = spans[parent].SpanId
		}
	}
	return spans
}

func spanOf(e trace.Event) *otlp.Span {
	began, ended := e.Interval()
	span := &otlp.Span{
		Name: strings.TrimSpace(string(e.Span) + " " + string(e.Tool)), Kind: otlp.Span_SPAN_KIND_INTERNAL,
		StartTimeUnixNano: uint64(began.UnixNano()), EndTimeUnixNano: uint64(ended.UnixNano()),
		Attributes: []*common.KeyValue{
			text("refundry.span", e.Span),
			text("refundry.actor", e.Actor),
			text("refundry.tool", e.Tool),
			text("refundry.decision", e.Decision),
			text("refundry.status", e.Status),
			text("refundry.reason", e.Reason),
			text("refundry.policy_version", e.PolicyVersion),
			text("refundry.prompt", e.Prompt),
			text("refundry.detail", e.Detail),
			number("refundry.round", e.Round),
		},
	}
	if e.Model != "" {
		// Every model is called over OpenAI's protocol, and who is behind the address cannot be told.
		span.Name, span.Kind = "chat "+e.Model, otlp.Span_SPAN_KIND_CLIENT
		span.Attributes = append(span.Attributes,
			text("gen_ai.operation.name", "chat"),
			text("gen_ai.provider.name", "openai"),
			text("gen_ai.request.model", e.Model),
			number("gen_ai.usage.input_tokens", e.InputTokens),
			number("gen_ai.usage.output_tokens", e.OutputTokens),
			number("refundry.cost_micros", e.CostMicros))
	} else if e.Span == trace.Model {
		span.Name = string(e.Actor)
	}
	if e.Status == trace.Failed {
		span.Status = &otlp.Status{Code: otlp.Status_STATUS_CODE_ERROR, Message: e.Detail}
	}
	span.Attributes = slices.DeleteFunc(span.Attributes, func(a *common.KeyValue) bool { return a == nil })
	return span
}

// text is an attribute, or nil for an empty value. Protobuf refuses text that is not UTF-8.
func text[T ~string](key string, value T) *common.KeyValue {
	if value == "" {
		return nil
	}
	valid := &common.AnyValue_StringValue{StringValue: strings.ToValidUTF8(string(value), "�")}
	return &common.KeyValue{Key: key, Value: &common.AnyValue{Value: valid}}
}

// number is an attribute, or nil for zero.
func number[T int | int64](key string, value T) *common.KeyValue {
	if value == 0 {
		return nil
	}
	return &common.KeyValue{Key: key, Value: &common.AnyValue{Value: &common.AnyValue_IntValue{IntValue: int64(value)}}}
}
