package shoptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/model"
)

// The names of a Model's two models, and the key that it expects.
const (
	MakerModel   = "strong"
	CheckerModel = "cheap"
	ModelKey     = "sk-scripted-key"
)

// Question is one request to a Model.
type Question struct {
	openai.ChatCompletionRequest
	// Body is the request as it was sent, and N counts the requests to this model from 1.
	Body   string
	N      int
	Header http.Header
}

// ToChecker reports whether the Checker asks.
func (q Question) ToChecker() bool { return q.Model == CheckerModel }

// Evidence is the packet that opened the conversation.
func (q Question) Evidence() string { return q.Messages[1].Content }

// Last is the latest message.
func (q Question) Last() openai.ChatCompletionMessage { return q.Messages[len(q.Messages)-1] }

// Answer is a Model's reply. One that succeeds counts 1,000 tokens in and 100 out.
type Answer struct {
	openai.ChatCompletionMessage
	Finish openai.FinishReason
	// Status, if set, makes the answer an error with Content for its message.
	Status     int
	RetryAfter string
	// After holds the answer back until it is closed, or the caller gives up.
	After <-chan struct{}
	// Edit, if set, changes the response's JSON, as a server with ways of its own does.
	Edit *strings.Replacer
}

// Says answers with this text.
func Says(content string) Answer {
	return Answer{ChatCompletionMessage: openai.ChatCompletionMessage{Content: content}}
}

// Fails answers with an HTTP error.
func Fails(status int, message string) Answer {
	answer := Says(message)
	answer.Status = status
	return answer
}

// Hangs never answers.
func Hangs() Answer { return Answer{After: make(chan struct{})} }

// AsRefund is what a Maker says of a line for which a plain refund is asked.
const AsRefund = `"remedy": "refund", "for": null, "percent": null, "amount": null, "own_reason": null`

// Reads is a Maker's answer that a refund is asked for. Each of quotes decides the reason.
func Reads(order string, reason policy.Reason, lines order.Units, quotes ...string) Answer {
	var units, phrases []string
	for _, line := range lines.Lines() {
		units = append(units, fmt.Sprintf(`{"line": %q, "quantity": %d, %s}`, line, lines[line], AsRefund))
	}
	for _, quote := range quotes {
		phrases = append(phrases, fmt.Sprintf(`{"decides": "reason", "quote": %q}`, quote))
	}
	return Says(fmt.Sprintf(`{"phrases": [%s], "intent": "refund", "order": %q, "lines": [%s], "reason": %q, "has_goods": false, "language": "en", "doubt": null}`,
		strings.Join(phrases, ", "), order, strings.Join(units, ", "), reason))
}

// Objects is a Checker's answer. With no problems it agrees.
func Objects(problems ...string) Answer {
	list, _ := json.Marshal(append([]string{}, problems...))
	return Says(fmt.Sprintf(`{"asked": "A refund.", "problems": %s}`, list))
}

// Calls answers with a call to a tool.
func Calls(tool, arguments string) Answer {
	call := openai.ToolCall{ID: "call_1", Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: tool, Arguments: arguments}}
	return Answer{ChatCompletionMessage: openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{call}}, Finish: openai.FinishReasonToolCalls}
}

// OneLamp is a script whose Maker reads one damaged lamp of Lamps, and whose Checker agrees.
func OneLamp(q Question) Answer {
	if q.ToChecker() {
		return Objects()
	}
	return Reads("ord_1", policy.Damaged, order.Units{"1": 1}, "cracked")
}

// Model is a chat-completions server that follows a script, and keeps every request.
type Model struct {
	t      testing.TB
	script func(Question) Answer

	mu        sync.Mutex
	questions []Question
	counts    map[string]int
}

// NewModel makes a model. Its script may be called from many goroutines at once.
func NewModel(t testing.TB, script func(Question) Answer) *Model {
	return &Model{t: t, script: script, counts: map[string]int{}}
}

// Env serves the model on loopback, and returns the settings that point a refundry at it.
func (m *Model) Env() []string {
	server := httptest.NewServer(m)
	m.t.Cleanup(server.Close)
	return []string{
		"REFUNDRY_MODEL_URL=" + server.URL + "/v1", "REFUNDRY_MODEL_KEY=" + ModelKey,
		"REFUNDRY_MAKER_MODEL=" + MakerModel, "REFUNDRY_CHECKER_MODEL=" + CheckerModel,
	}
}

// Settings reach the model with no network. A Maker's answer then costs 3,000 micros, and a Checker's 600.
func (m *Model) Settings() model.Settings {
	return model.Settings{
		URL: "http://model.invalid/v1", Key: ModelKey, Transport: m, Budget: 10_000_000, Timeout: time.Minute, MaxTokens: 500,
		Maker:   model.Model{Name: MakerModel, Input: 2_000_000, Output: 10_000_000},
		Checker: model.Model{Name: CheckerModel, Input: 500_000, Output: 1_000_000},
	}
}

// Agent is an agent on Settings.
func (m *Model) Agent() agent.Agent { return model.New(m.Settings(), builtin.Maker{}) }

// Questions lists the requests so far.
func (m *Model) Questions() []Question {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.questions)
}

// Expect fails the test unless each model was asked so often.
func (m *Model) Expect(maker, checker int) {
	m.t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.counts[MakerModel] != maker || m.counts[CheckerModel] != checker {
		m.t.Errorf("the Maker was asked %d times and the Checker %d, want %d and %d", m.counts[MakerModel], m.counts[CheckerModel], maker, checker)
	}
}

// RoundTrip implements http.RoundTripper.
func (m *Model) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	if m.ServeHTTP(recorder, r); r.Context().Err() != nil {
		return nil, r.Context().Err()
	}
	return recorder.Result(), nil
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	q := Question{Body: string(body), Header: r.Header}
	if json.Unmarshal(body, &q.ChatCompletionRequest) != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+ModelKey {
		m.t.Errorf("the model got a malformed request at %s: %s", r.URL, body)
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	m.mu.Lock()
	m.counts[q.Model]++
	q.N = m.counts[q.Model]
	m.questions = append(m.questions, q)
	m.mu.Unlock()

	answer := m.script(q)
	if answer.After != nil {
		select {
		case <-answer.After:
		case <-r.Context().Done():
			return
		}
	}
	if answer.Status != 0 {
		w.Header().Set("Retry-After", answer.RetryAfter)
		w.WriteHeader(answer.Status)
		fmt.Fprintf(w, `{"error": {"message": %q}}`, answer.Content)
		return
	}
	answer.Role = openai.ChatMessageRoleAssistant
	response, _ := json.Marshal(openai.ChatCompletionResponse{
		Choices: []openai.ChatCompletionChoice{{Message: answer.ChatCompletionMessage, FinishReason: cmp.Or(answer.Finish, openai.FinishReasonStop)}},
		Usage:   openai.Usage{PromptTokens: 1000, CompletionTokens: 100},
	})
	_, _ = cmp.Or(answer.Edit, strings.NewReplacer()).WriteString(w, string(response))
}
