package policy

import (
	"embed"

	"github.com/refundry/refundry/domain/fault"
)

// Pack names a starting policy.
type Pack string

// Plain is the policy of a shop that has chosen none.
const Plain Pack = "plain"

// Packs lists the starting policies.
var Packs = []Pack{Plain, "cn", "eu", "us"}

//go:embed packs/*.yaml
var packs embed.FS

// Source returns the pack's YAML.
func (p Pack) Source() ([]byte, error) {
	if err := fault.OneOf("policy pack", p, Packs); err != nil {
		return nil, err
	}
	return packs.ReadFile("packs/" + string(p) + ".yaml")
}

// Title says whom the pack is for.
func (p Pack) Title() string {
	return map[Pack]string{
		Plain: "A plain shop: 30 days, no fees",
		"cn":  "China: the 7-day return",
		"eu":  "EU: the 14-day withdrawal",
		"us":  "US: the Mail Order Rule",
	}[p]
}
