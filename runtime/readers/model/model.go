// Package model is a Maker and a Checker on any chat-completions server. A model only reads:
// amounts, clauses and notices come from the tools. It imports only agent and the pure packages.
package model

import (
	"net/http"
	"time"

	"github.com/refundry/refundry/domain/agent"
)

// MaxTokens is the most that Settings may allow one answer.
const MaxTokens = 128_000

// Settings say which models to ask, and what they may cost.
type Settings struct {
	URL, Key       string
	Maker, Checker Model
	// Headers go with every call.
	Headers map[string]string
	// Budget is the most that a tenant spends in a day.
	Budget agent.Micros
	// Timeout and MaxTokens bound one call.
	Timeout   time.Duration
	MaxTokens int
	// Skill stands in where the policy has none.
	Skill string
	// Transport may be nil.
	Transport http.RoundTripper
}

// Model is a model's name on its server, and its prices for a million tokens.
type Model struct {
	Name          string
	Input, Output agent.Micros
}

func (m Model) cost(input, output int) agent.Micros {
	const million = 1_000_000
	return (agent.Micros(input)*m.Input + agent.Micros(output)*m.Output + million - 1) / million
}

// New makes an agent of the two models. builtin reads what needs no model, and whatever the models cannot.
func New(s Settings, builtin agent.Maker) agent.Agent {
	spending := &processJournal{}
	maker := newClient(s, s.Maker, spending)
	checker := maker
	if s.Checker != s.Maker {
		checker = newClient(s, s.Checker, spending)
	}
	return agent.Agent{Maker: Maker{maker, builtin}, Reviewer: Checker{checker}, Fallback: builtin}
}
