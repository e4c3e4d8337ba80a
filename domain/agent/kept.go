package agent

import "context"

// Kept is an earlier run's reading, on which the customer was told what to send back. It takes the Maker's place,
// since reading the same text again could give other goods, another reason or another language.
type Kept struct {
	Reading Reading `json:"reading"`
	Maker   string  `json:"maker"`
}

// Name implements Maker. The reading is still its first Maker's.
func (k Kept) Name() string { return k.Maker }

// Propose implements Maker.
func (k Kept) Propose(_ context.Context, tools Tools, _ Task) (Proposal, error) {
	return tools.Draft(k.Reading)
}
