package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/samber/lo"
	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/sha"
)

// reply is what a model said, as the journal keeps it.
type reply struct {
	Message openai.ChatCompletionMessage `json:"message"`
	Finish  openai.FinishReason          `json:"finish,omitempty"`
	// Signatures belong to the message's tool calls.
	Signatures []json.RawMessage `json:"signatures,omitempty"`
	// OllamaRead is the tokens of the prompt that Ollama says it has read. It is zero for any other server.
	OllamaRead int `json:"ollama_read,omitempty"`
}

const (
	// bytesPerToken estimates a call whose server does not count.
	bytesPerToken = 3
	// templateTokens allows for what a server adds around the messages.
	templateTokens = 512
	crowdedPause   = time.Second
)

var errBudget = errors.New("today's budget is spent")

// call gets one answer: from the journal if an interrupted run had it, and otherwise within the budget.
func (c *client) call(
	ctx context.Context, journal agent.Journal, round int, request openai.ChatCompletionRequest,
) (call agent.Call, recalled bool, err error) {
	question, err := json.Marshal(request)
	if err != nil {
		return call, false, err
	}
	key := sha.Of(fmt.Appendf(nil, "%d %s", round, question))
	if call, ok := journal.Recall(key); ok {
		return call, true, nil
	}
	// A token is at least one byte long, so the question's length is an upper bound.
	hold := agent.Hold{
		Budget:  c.Budget,
		Most:    c.model.cost(len(question)+templateTokens, c.MaxTokens),
		Deposit: c.model.cost(len(question)/bytesPerToken, 0),
	}
	if err := makeRoom(ctx, journal, hold); err != nil {
		return call, false, err
	}

	began := time.Now()
	response, err := c.send(ctx, request)
	call = agent.Call{Key: key, Took: time.Since(began)}
	if trouble, failed := errors.AsType[*failure](err); failed && trouble.timedOut || errors.Is(err, context.Canceled) {
		// The server may well have read the prompt, and charge for it.
		call.InputTokens = len(question) / bytesPerToken
	} else if err == nil {
		usage := response.Usage
		call.Answer, err = json.Marshal(reply{
			Message:    response.Choices[0].Message,
			Finish:     response.Choices[0].FinishReason,
			Signatures: signaturesOf(ctx).got,
			OllamaRead: lo.Ternary(response.SystemFingerprint == "fp_ollama", usage.PromptTokens, 0),
		})
		call.InputTokens = counted(usage.PromptTokens, question)
		// Some servers count a model's thinking only in the total.
		call.OutputTokens = counted(max(usage.CompletionTokens, usage.TotalTokens-call.InputTokens), call.Answer)
	}
	call.Cost = c.model.cost(call.InputTokens, call.OutputTokens)
	// A failed call is settled too, since it has a hold on the budget.
	if settleErr := journal.Settle(ctx, hold, call); settleErr != nil {
		return call, false, settleErr
	}
	return call, false, err
}

// promptWasCut reports whether Ollama has dropped some of the prompt, which it does without a word. It cuts one long
// message down to its window or to half of that, and drops older messages from a conversation.
func (r reply) promptWasCut(readBefore int) bool {
	const leastWindow, slack = 1024, 8
	for window := leastWindow; window <= r.OllamaRead+slack; window *= 2 {
		if r.OllamaRead <= window+slack {
			return true
		}
	}
	return r.OllamaRead > 0 && r.OllamaRead <= readBefore
}

// counted is the server's count of tokens, or an estimate where it gives none that can be believed.
func counted(tokens int, text []byte) int {
	if tokens <= 0 || tokens > maxResponse {
		return len(text) / bytesPerToken
	}
	return tokens
}

func makeRoom(ctx context.Context, journal agent.Journal, hold agent.Hold) error {
	for {
		room, err := journal.Hold(ctx, hold)
		switch {
		case err != nil || room == agent.Held:
			return err
		case room == agent.Spent:
			return errBudget
		}
		if err := pause(ctx, crowdedPause); err != nil {
			return err
		}
	}
}
