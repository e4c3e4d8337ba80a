package model

import (
	"context"
	"strings"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// Checker has a model read the ticket for itself, and object to the Maker's reading.
// It is not shown the Maker's phrases or turns, so that it cannot be led by them.
type Checker struct{ client *client }

// verdict is the part of the Checker's answer that is used. Its own reading only helps it to reason.
type verdict struct {
	Problems []string `json:"problems"`
}

const maxProblems = 5

// Name implements agent.Reviewer.
func (c Checker) Name() string { return c.client.model.Name + "@" + checkerPrompt.version }

// Review implements agent.Reviewer.
func (c Checker) Review(
	ctx context.Context, tools agent.Tools, t ticket.Ticket, p agent.Proposal,
) (problems []words.Text, _ error) {
	if !agent.NeedsReading(t) {
		return nil, nil
	}
	evidence, err := gather(tools, t)
	if err != nil {
		return nil, err
	}
	evidence.Reading = viewReading(p.Reading)
	talk, err := c.client.open(checkerPrompt, tools, evidence)
	if err != nil {
		return nil, err
	}
	err = converse(ctx, talk, func(answer verdict) error {
		for _, problem := range answer.Problems {
			problem = clip(problem, maxRemark)
			if strings.TrimSpace(problem) != "" && len(problems) < maxProblems {
				problems = append(problems, words.Plain(problem))
			}
		}
		return nil
	})
	return problems, err
}
