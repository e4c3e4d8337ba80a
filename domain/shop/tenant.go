// Package shop is a tenant and its people: settings, approval limits, connector slots, and who must confirm a
// loosening. It is pure, and imports only other domain packages.
package shop

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/postal"
)

// TenantID names a shop.
type TenantID string

// Tenant is a shop.
type Tenant struct {
	ID   TenantID `json:"id"`
	Name string   `json:"name"`
	gate.Controls
	Policy   policy.Version `json:"policy,omitempty"`
	Settings Settings       `json:"settings"`
	// Connectors are the slots that are filled. An empty slot then needs no query.
	Connectors Setups  `json:"connectors,omitempty"`
	Restored   Restore `json:"restored,omitzero"`
	// HasCatalogue is set while it has any variants. A shop without them then needs no query.
	HasCatalogue bool `json:"has_catalogue,omitempty"`
	// Began is when its first order was imported.
	Began time.Time `json:"began,omitzero"`
}

// Restore is a shop's latest restore. What it did between From and At is not in its records.
type Restore struct {
	From time.Time `json:"from"`
	At   time.Time `json:"at"`
}

// Settings are a shop's choices. A zero number of days means the default.
type Settings struct {
	Zone          calendar.Zone `json:"zone"`
	ApprovalDays  int           `json:"approval_days,omitempty"`
	RemindDays    int           `json:"remind_days,omitempty"`
	CloseDays     int           `json:"close_days,omitempty"`
	TraceDays     int           `json:"trace_days,omitempty"`
	ReturnAddress string        `json:"return_address,omitempty"`
	// Depots are the addresses for returns by country. ReturnAddress is for a customer whom none of them serves.
	Depots postal.Depots `json:"depots,omitempty"`
	// Relays are the addresses that send mail for customers, as a contact form does.
	Relays []string `json:"relays,omitempty"`
	// SelfApproval is the most that a person may approve of a proposal that they had a hand in.
	SelfApproval Allowances `json:"self_approval,omitempty"`
	// GoodsLimit is the most that support may approve in exchanges and replacements. Finance approves the rest.
	GoodsLimit Allowances `json:"goods_limit,omitempty"`
	// Limits say how much each approver may approve.
	Limits      Limits      `json:"limits,omitzero"`
	ReturnsPage ReturnsPage `json:"returns_page,omitzero"`
	// Labels is how much may be spent on return labels with nobody looking.
	Labels LabelBudget `json:"labels,omitzero"`
	// Stops counts how often each capability was switched off.
	Stops map[gate.Capability]int `json:"stops,omitempty"`
	// Checklist is set for a shop that began in draft-only mode, until an admin hides the list of first steps.
	Checklist bool `json:"checklist,omitempty"`
}

// WithDefaults fills in the numbers of days that were left at zero.
func (s Settings) WithDefaults() Settings {
	s.ApprovalDays = cmp.Or(s.ApprovalDays, 7)
	s.RemindDays = cmp.Or(s.RemindDays, 10)
	s.CloseDays = cmp.Or(s.CloseDays, 30)
	s.TraceDays = cmp.Or(s.TraceDays, 90)
	return s
}

// CountsTotals reports whether any limit is held against a customer's total.
func (s Settings) CountsTotals() bool {
	return s.Limits.Set() || len(s.SelfApproval)+len(s.GoodsLimit) > 0
}

// ReturnAddressFor is what a country's customers write on their parcel. It is empty if the shop has given none.
func (s Settings) ReturnAddressFor(country string) []string {
	return s.Depots.Lines(country, s.ReturnAddress)
}
