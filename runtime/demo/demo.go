// Package demo fills a database with an invented shop. Every ticket gets to where it stands
// through the real desk, agent and executor. It has no payments connector, so nothing is really paid.
package demo

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/insight/reports"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// Tenant is the demo shop's id.
const Tenant shop.TenantID = "demo"

// Email is the address of the demo's one person in a role.
func Email(role gate.Role) string { return string(role) + "@demo.example" }

//go:embed policy.yaml
var policySource []byte

// Fill creates the shop and plays each story, with the clock set back to when it began.
// Nothing else may use store meanwhile.
func Fill(ctx context.Context, store *db.DB) error {
	clock, operator := store.Clock, shop.Operator(Tenant)
	defer func() { store.Clock = clock }()
	tenant := shop.Tenant{
		ID:       Tenant,
		Name:     "Acme Home",
		Settings: shop.Settings{ReturnAddress: "Acme Home Returns, 1 Example Way, Springfield"},
	}
	tenant.Mode = gate.Approval
	addTenant := func(tx *db.Tx) error { return settings.AddTenant(tx, operator.ID, tenant, policySource, "") }
	if err := store.Global(ctx, addTenant); err != nil {
		return err
	}
	desks := map[gate.Role]desk.Desk{}
	people := accounts.Accounts{DB: store}
	for _, role := range gate.Roles {
		person, err := people.Add(ctx, operator, Email(role), "Demo "+string(role), []gate.Role{role})
		if err != nil {
			return err
		}
		desks[role] = desk.Desk{DB: store, By: person}
	}
	now := clock()
	for i, s := range stories {
		s.number = i
		s.at = now.Add(-time.Duration(s.hoursAgo * float64(time.Hour))).Truncate(time.Minute)
		if err := (&play{ctx: ctx, store: store, desks: desks, story: s}).run(); err != nil {
			return fmt.Errorf("demo ticket %s: %w", s.id(), err)
		}
	}
	store.Clock = clock
	if err := openReturnsPage(ctx, desks[gate.Support], now); err != nil {
		return err
	}
	builtIn := agent.Agent{Maker: builtin.Maker{}}
	if _, err := reports.RunReleaseGate(ctx, store, desks[gate.Lead].By, builtIn); err != nil {
		return err
	}
	if err := controls(ctx, settings.Settings{DB: store, By: desks[gate.Admin].By}, tenant); err != nil {
		return err
	}
	return ctx.Err()
}

// controls sets approval limits, and leaves a request for auto mode that a visitor can confirm as finance.
func controls(ctx context.Context, admin settings.Settings, tenant shop.Tenant) error {
	tiers := []settings.TypedTier{
		{Currency: "USD", TwoAbove: "1000"},
		{Currency: "EUR", TwoAbove: "1000"},
		{Currency: "CNY", TwoAbove: "7000"},
	}
	for _, tier := range tiers {
		if _, err := admin.SetTier(ctx, tier); err != nil {
			return err
		}
	}
	// Until finance has signed in, the admin is alone and needs nobody's consent.
	people := accounts.Accounts{DB: admin.DB}
	if _, err := people.Issue(ctx, shop.Operator(Tenant), accounts.Session, Email(gate.Finance)); err != nil {
		return err
	}
	_, err := admin.SaveShop(ctx, settings.Shop{
		Name:          tenant.Name,
		ReturnAddress: tenant.Settings.ReturnAddress,
		Mode:          gate.Auto,
	})
	return err
}
