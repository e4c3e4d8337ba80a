package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/sashabaranov/go-openai"
)

// failure is a call that brought no answer.
type failure struct {
	// what completes "The model …". It never holds the server's own words, which may repeat the key or the ticket.
	what string
	// rejected is set if the server is up, and would not take this one request.
	rejected bool
	// passing is set if the same request may soon succeed.
	passing    bool
	timedOut   bool
	retryAfter time.Duration
}

func (f *failure) Error() string { return f.what }

var hints = map[int]string{
	http.StatusUnauthorized:    "; check the key",
	http.StatusForbidden:       "; check the key",
	http.StatusPaymentRequired: "; check the account's balance",
	http.StatusNotFound:        "; check the URL and the model's name",
	http.StatusBadRequest:      "; check the model's name and its context size",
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
		return &failure{what: "did not answer in time", timedOut: true}
	case status == 0 && header == nil:
		return &failure{what: "could not be reached", passing: true}
	case status == 0:
		return &failure{what: "sent something other than a chat completion; check the URL", passing: true}
	}
	rejected := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge ||
		status == http.StatusUnprocessableEntity
	passing := status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout ||
		status == http.StatusConflict
	return &failure{
		what:       fmt.Sprintf("answered HTTP %d%s", status, hints[status]),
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
