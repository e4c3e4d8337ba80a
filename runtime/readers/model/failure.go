package model

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/words"
)

// failure is a call that brought no answer.
type failure struct {
	// what completes "The model …". It never holds the server's own words, which may repeat the key or the ticket.
	what words.Text
	// rejected is set if the server is up, and would not take this one request.
	rejected bool
	// outage is set if the model is taken to be down, because more tries would not help.
	outage bool
	// passing is set if the same request may soon succeed.
	passing    bool
	timedOut   bool
	retryAfter time.Duration
}

func (f *failure) Error() string { return f.what.String() }

// answered describes an HTTP status, with a hint for the operator where the cause is usually in the settings.
func answered(status int) words.Text {
	code := words.Number(status)
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return words.Of("model.answered_check_key", words.Args{"status": code})
	case http.StatusPaymentRequired:
		return words.Of("model.answered_check_balance", words.Args{"status": code})
	case http.StatusNotFound:
		return words.Of("model.answered_check_url", words.Args{"status": code})
	case http.StatusBadRequest:
		return words.Of("model.answered_check_name", words.Args{"status": code})
	}
	return words.Of("model.answered", words.Args{"status": code})
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		return refusal.HTTPStatusCode
	}
	if refusal, ok := errors.AsType[*openai.RequestError](err); ok {
		return refusal.HTTPStatusCode
	}
	return 0
}

func classify(err error, header http.Header) *failure {
	status := statusOf(err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return &failure{what: words.Of("model.timed_out", nil), timedOut: true}
	case status == 0 && header == nil:
		return &failure{what: words.Of("model.unreachable", nil), passing: true}
	case status == 0:
		return &failure{what: words.Of("model.not_a_completion", nil), passing: true}
	}
	rejected := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge ||
		status == http.StatusUnprocessableEntity
	passing := status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout ||
		status == http.StatusConflict
	return &failure{
		what:       answered(status),
		rejected:   rejected,
		passing:    passing,
		retryAfter: retryAfter(header.Get("Retry-After")),
	}
}

// retryAfter reads seconds or a date, and believes at most an hour.
func retryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, min(time.Until(at), time.Hour))
	}
	return 0
}
