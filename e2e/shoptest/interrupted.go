package shoptest

import (
	"context"

	"github.com/refundry/refundry/domain/agent"
)

// Interrupt makes something else happen each time that the shop's Maker is about to propose.
func (s *Shop) Interrupt(by func()) { s.Agent.Maker = interrupted{s.Agent.Maker, by} }

type interrupted struct {
	agent.Maker
	by func()
}

func (m interrupted) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	m.by()
	return m.Maker.Propose(ctx, tools, task)
}
