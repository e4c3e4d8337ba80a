package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/trace"
)

// The limits of one role in one round.
const (
	maxTurns     = 5
	maxToolCalls = 16 // in one turn
	maxRepairs   = 1
)

// conversation is one role's turns in one round. Nothing of it is shared with the other role.
type conversation struct {
	client   *client
	prompt   *prompt
	tools    agent.Tools
	messages []openai.ChatCompletionMessage
}

// flaw is what is wrong with an answer, in words that complete "The answer …". The model is told, and tries again.
type flaw string

func (f flaw) Error() string { return string(f) }

func (c *client) open(p *prompt, tools agent.Tools, evidence packet) (*conversation, error) {
	skill, err := tools.Skill()
	talk := &conversation{client: c, prompt: p, tools: tools}
	talk.say(openai.ChatMessageRoleSystem, p.system(cmp.Or(skill, c.Skill)))
	talk.say(openai.ChatMessageRoleUser, encode(evidence))
	if err == nil && evidence.tooLong {
		err = talk.outage(errors.New("was not asked: the ticket is too long"))
	}
	return talk, err
}

func (c *conversation) say(role, text string) {
	c.messages = append(c.messages, openai.ChatCompletionMessage{Role: role, Content: text})
}

// converse runs the tool loop until accept takes an answer. accept refuses one with a flaw.
func converse[T any](ctx context.Context, c *conversation, accept func(T) error) error {
	repairs := 0
	for range maxTurns {
		said, err := c.turn(ctx)
		if err != nil {
			return err
		}
		if len(said.Message.ToolCalls) > 0 {
			if err := c.useTools(said.Message); err != nil {
				return err
			}
			continue
		}
		if said.Message.Refusal != "" || said.Finish == openai.FinishReasonContentFilter {
			return c.outage(errors.New("refused to answer"))
		}
		var answer T
		err = decode(said, c.prompt, &answer)
		if err == nil {
			err = accept(answer)
		}
		wrong, flawed := errors.AsType[flaw](err)
		if !flawed {
			return err
		}
		c.record(trace.Event{Status: trace.Failed, Detail: "the answer " + string(wrong)})
		repairs++
		if repairs > maxRepairs {
			return c.outage(fmt.Errorf("gave an answer that %w", wrong))
		}
		// Some chat templates insist that the roles alternate.
		c.say(openai.ChatMessageRoleAssistant, cmp.Or(clip(said.Message.Content, maxEcho), "(nothing)"))
		repair := fmt.Sprintf("That answer %s. Answer again, briefly, with one JSON object in the schema.", wrong)
		c.say(openai.ChatMessageRoleUser, repair)
	}
	return c.outage(fmt.Errorf("gave no answer in %d turns", maxTurns))
}

func (c *conversation) turn(ctx context.Context) (said reply, _ error) {
	journal := cmp.Or(c.tools.Journal(), c.client.journal)
	call, recalled, err := c.client.call(ctx, journal, c.tools.Round(), openai.ChatCompletionRequest{
		Model: c.client.model.Name, Messages: c.messages, Tools: offered, ResponseFormat: c.prompt.format(),
		MaxTokens: c.client.MaxTokens, //nolint:staticcheck // see completionTokens
	})
	event := trace.Event{
		Status: trace.Succeeded, Model: c.client.model.Name, Took: call.Took,
		InputTokens: call.InputTokens, OutputTokens: call.OutputTokens, CostMicros: int64(call.Cost),
	}
	if _, failed := errors.AsType[*failure](err); failed || errors.Is(err, errBudget) {
		event.Status, event.Detail = trace.Failed, err.Error()
		c.record(event)
		return said, c.outage(err)
	} else if err != nil {
		return said, err
	}
	if recalled {
		event.Detail = "kept from an interrupted run"
	}
	c.record(event)
	err = json.Unmarshal(call.Answer, &said)
	return said, err
}

func (c *conversation) record(event trace.Event) {
	event.Span = trace.Model
	event.Prompt = c.prompt.version
	event.Round = c.tools.Round()
	c.tools.Record(event)
}

// outage gives up on the model. cause completes "The model …".
func (c *conversation) outage(cause error) *agent.Outage {
	outage := &agent.Outage{Why: agent.NoUsableAnswer, Detail: fmt.Sprintf("The %s's model %v.", c.prompt.role, cause)}
	if trouble, failed := errors.AsType[*failure](cause); failed && !trouble.rejected {
		outage.Why = agent.ModelUnavailable
	} else if errors.Is(cause, errBudget) {
		outage.Why = agent.BudgetSpent
	}
	return outage
}

// decode validates an answer here, whatever the server says that it enforced.
func decode[T any](said reply, p *prompt, answer *T) error {
	text := said.Message.Content
	// Some models think aloud first, or fence their JSON.
	thought, rest, found := strings.Cut(text, "</think>")
	if found && !strings.HasPrefix(strings.TrimSpace(thought), "{") {
		text = rest
	}
	text = strings.TrimPrefix(strings.Trim(text, "` \t\r\n"), "json")
	switch {
	case said.Finish == openai.FinishReasonLength:
		return flaw("was cut off")
	case text == "":
		return flaw("was empty")
	case p.shape.Unmarshal(text, answer) != nil:
		return flaw("did not follow the schema")
	}
	return nil
}
