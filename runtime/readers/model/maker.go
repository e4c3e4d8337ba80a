package model

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/personal"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// Maker has a model read each ticket that needs reading.
type Maker struct {
	client  *client
	builtin agent.Maker
}

// reading is the Maker's answer.
type reading struct {
	Phrases []phrase     `json:"phrases"`
	Intent  agent.Intent `json:"intent"`
	Order   string       `json:"order"`
	asked
	Language notice.Language `json:"language"`
	Doubt    string          `json:"doubt"`
}

type phrase struct {
	Decides agent.Aspect `json:"decides"`
	Quote   string       `json:"quote"`
}

const maxPhrases = 12

// Name implements agent.Maker.
func (m Maker) Name() string { return m.client.model.Name + "@" + makerPrompt.version }

// Propose implements agent.Maker.
func (m Maker) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	if !agent.NeedsReading(task.Ticket) {
		return m.builtin.Propose(ctx, tools, task)
	}
	// If this round fails, the last one's reading is still support's best guess.
	p := agent.Proposal{Reading: task.Last}
	evidence, err := gather(tools, task.Ticket)
	if err != nil {
		return p, err
	}
	evidence.Problems = words.Strings(task.Problems)
	if task.Round > 1 {
		evidence.Reading = viewReading(task.Last)
	}
	talk, err := m.client.open(makerPrompt, tools, evidence)
	if err != nil {
		return p, err
	}
	err = converse(ctx, talk, func(answer reading) error {
		read, err := answer.settle(tools, task.Ticket)
		if err == nil {
			p.Reading = read
		}
		return err
	})
	if err != nil || !p.Actionable() {
		return p, err
	}
	return tools.Draft(p.Reading)
}

// settle checks an answer against the ticket and the order. The ticket's own fields override the model.
func (a reading) settle(tools agent.Tools, t ticket.Ticket) (agent.Reading, error) {
	r := agent.Reading{
		Intent:   a.Intent,
		Order:    order.ID(cmp.Or(t.Order, clip(a.Order, order.MaxIDLength))),
		Language: a.Language.Known(),
		Marks:    marks(a.Phrases, t),
		Doubt:    agent.Doubt(strings.TrimSpace(clip(a.Doubt, maxRemark))),
	}
	if t.Request != nil {
		r.Intent, r.Request = agent.Refund, *t.Request
		if t.Request.MainReason() == "" {
			r.Request.Reason = a.Reason
		}
	}
	if r.Intent != agent.Refund {
		return r, nil
	}
	if r.Order == "" {
		r.Request.Reason = cmp.Or(r.Request.Reason, a.Reason)
		r.Doubt = cmp.Or(r.Doubt, agent.WhichOrder)
		return r, nil
	}
	order, err := tools.Order(string(r.Order))
	switch {
	case err != nil || t.Request != nil:
		return r, err
	case !a.sound() || !a.within(order):
		return r, flaw{words.Of("model.flaw.wrong_lines", nil)}
	}
	// No lines would mean the whole order. A model that names none may just have missed them, so a person decides.
	r.Request = a.request()
	if a.Reason.MoneyOnly() {
		r.Request.Lines = nil
	} else if len(a.Lines) == 0 {
		r.Doubt = cmp.Or(r.Doubt, agent.WhichGoods)
	}
	return r, nil
}

// marks finds the quoted phrases in the ticket. One that is not there marks nothing.
func marks(phrases []phrase, t ticket.Ticket) (found []agent.Mark) {
	for _, p := range phrases[:min(len(phrases), maxPhrases)] {
		// The model saw the masked text, so only what lies between placeholders can match.
		pieces := personal.Placeholder.Split(clip(p.Quote, maxRemark)+" ", -1)
		longest := slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) })
		quoted := strings.Fields(regexp.QuoteMeta(longest))
		if len(quoted) == 0 {
			continue
		}
		pattern := regexp.MustCompile(`(?i)` + strings.Join(quoted, `\s+`))
		for i, text := range []string{t.Body, t.Subject} {
			if at := pattern.FindStringIndex(text); at != nil {
				found = append(found, agent.Mark{Decided: p.Decides, InSubject: i == 1, Start: at[0], End: at[1]})
				break
			}
		}
	}
	return found
}
