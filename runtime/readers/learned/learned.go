// Package learned is the Maker that reads a ticket with a small trained network, on the processor and with no server.
// Code does only what is exact: quoted mail, order numbers and arithmetic.
// It imports only the plain reader, exact, agent and the pure packages.
package learned

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/learned/network"
)

// Maker reads tickets with the network. It loads that for the first ticket that needs it.
type Maker struct {
	network func() (*network.Network, error)
	// cores leaves half of them to pages and payments.
	cores *semaphore.Weighted
}

// New makes a Maker of the base model in a folder.
func New(dir string) *Maker {
	return &Maker{
		network: sync.OnceValues(func() (*network.Network, error) { return load(dir) }),
		cores:   semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2))),
	}
}

func load(dir string) (*network.Network, error) {
	tokenizer, err := os.Open(filepath.Join(dir, "tokenizer.json")) //nolint:gosec // the operator names the folder
	if err != nil {
		return nil, err
	}
	defer func() { _ = tokenizer.Close() }()                         // it was only read
	weights, err := os.Open(filepath.Join(dir, "model.safetensors")) //nolint:gosec // the same
	if err != nil {
		return nil, err
	}
	return network.Load(tokenizer, weights)
}

// name changes with the weights, so that auto mode asks for the release gate again.
var name = sync.OnceValue(func() string { return "learned-" + string(sha.Of(network.Tuned)[:8]) })

// Name implements agent.Maker.
func (*Maker) Name() string { return name() }

// Propose implements agent.Maker.
func (m *Maker) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	if !agent.NeedsReading(task.Ticket) {
		return builtin.Maker{}.Propose(ctx, tools, task)
	}
	orders, err := tools.Orders()
	if err != nil {
		return agent.Proposal{}, err
	}
	reading, err := m.Read(ctx, task.Ticket, orders)
	if err != nil || !reading.Actionable() {
		return agent.Proposal{Reading: reading}, err
	}
	return tools.Draft(reading)
}

// consult runs the network, once a core is free.
func (m *Maker) consult(ctx context.Context, text string, lines []string) (network.Opinion, error) {
	if err := m.cores.Acquire(ctx, 1); err != nil {
		return network.Opinion{}, err
	}
	defer m.cores.Release(1)
	loaded, err := m.network()
	if err != nil {
		return network.Opinion{}, fmt.Errorf("load the reader, which `refundry reader install` can mend: %w", err)
	}
	return loaded.Read(text, lines)
}
