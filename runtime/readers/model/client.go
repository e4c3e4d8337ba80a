package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/words"
)

const (
	maxTries = 3
	// maxRetryAfter is the longest that a ticket waits for a busy server. Told to wait longer, it falls back.
	maxRetryAfter = 30 * time.Second
	maxResponse   = 2 << 20
)

// client speaks to one model.
type client struct {
	Settings
	model   Model
	journal agent.Journal
	api     *openai.Client
	dialect atomic.Uint32
	breaker *breaker
}

func newClient(s Settings, m Model, journal agent.Journal) *client {
	if s.Transport == nil {
		s.Transport = &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 256,
			IdleConnTimeout:     time.Minute,
		}
	}
	config := openai.DefaultConfig(s.Key)
	config.BaseURL = strings.TrimSuffix(strings.TrimRight(s.URL, "/"), "/chat/completions")
	config.HTTPClient = wire{headers: s.Headers, Client: &http.Client{
		Transport: s.Transport,
		// Tickets go to the address that the operator gave, and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	api := openai.NewClientWithConfig(config)
	return &client{Settings: s, model: m, journal: journal, api: api, breaker: newBreaker()}
}

// wire adds what the client library cannot send, and cuts off a response that would fill the memory.
type wire struct {
	*http.Client
	headers map[string]string
}

func (w wire) Do(request *http.Request) (*http.Response, error) {
	for name, value := range w.headers {
		request.Header.Set(name, value)
	}
	signed := signaturesOf(request.Context())
	if err := signed.addTo(request); err != nil {
		return nil, err
	}
	response, err := w.Client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func(body io.Closer) { _ = body.Close() }(response.Body) // it was only read
	answer, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxResponse))
	if err != nil {
		return nil, err
	}
	signed.takeFrom(answer)
	response.Body = io.NopCloser(bytes.NewReader(answer))
	return response, nil
}

// send makes a request, unless the model is known to be down. Its error is a *failure, unless ctx was cancelled.
func (c *client) send(
	ctx context.Context, request openai.ChatCompletionRequest,
) (openai.ChatCompletionResponse, error) {
	var response openai.ChatCompletionResponse
	err := c.breaker.run(func() (err error) {
		response, err = c.postWithRetries(ctx, request)
		return err
	})
	return response, err
}

func (c *client) postWithRetries(
	ctx context.Context, request openai.ChatCompletionRequest,
) (openai.ChatCompletionResponse, error) {
	for try := 1; ; {
		spoken := dialect(c.dialect.Load())
		response, err := c.post(ctx, spoken.adapt(request))
		if err == nil {
			return response, nil
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return response, ctx.Err()
		}
		// A server that has taken the first turn speaks this dialect, and objects to something else.
		if lesson := spoken.lesson(err); lesson != 0 && len(request.Messages) == openingMessages {
			c.dialect.Or(uint32(lesson))
			continue
		}
		trouble := classify(err, response.Header())
		if trouble.rejected {
			return response, trouble
		}
		if !trouble.passing || try == maxTries || trouble.retryAfter > maxRetryAfter {
			trouble.outage = true
			return response, trouble
		}
		if err := pause(ctx, cmp.Or(trouble.retryAfter, time.Duration(try)*500*time.Millisecond)); err != nil {
			return response, err
		}
		try++
	}
}

func (c *client) post(
	ctx context.Context, request openai.ChatCompletionRequest,
) (openai.ChatCompletionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	response, err := c.api.CreateChatCompletion(ctx, request)
	if err == nil && len(response.Choices) == 0 {
		err = errors.New("no choices")
	}
	return response, err
}

// pause waits for d and up to a quarter more, so that tickets which were refused together do not return together.
func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d + rand.N(d/4+1)):
		return nil
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return &failure{what: words.Of("model.busy", nil)}
		}
		return ctx.Err()
	}
}
