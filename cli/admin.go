package cli

import (
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/settings"
)

// inTenant is the flag of every command that works on one shop.
type inTenant struct {
	Tenant shop.TenantID `required:"" help:"The shop's id." placeholder:"T"`
}

func (t inTenant) operator() shop.Person { return shop.Operator(t.Tenant) }

// set runs one change to a shop's settings, and says so once it is done.
func (t inTenant) set(a *app, done string, change func(settings.Settings) error) error {
	return a.withDB(func(store *db.DB) error {
		if err := change(settings.Settings{DB: store, By: t.operator()}); err != nil {
			return err
		}
		_, err := fmt.Fprintln(a.err, done)
		return err
	})
}

type tenantCmd struct {
	Add  tenantAddCmd  `cmd:"" help:"Add a shop."`
	Mode tenantModeCmd `cmd:"" help:"Change a shop's mode."`
}

type tenantAddCmd struct {
	ID           shop.TenantID                    `arg:"" name:"tenant" help:"A short id, such as acme."`
	Name         string                           `help:"The name that signs notices (default: the id)."`
	Mode         gate.Mode                        `default:"draft_only" help:"draft_only, approval or auto."`
	Policy       string                           `help:"A policy in YAML, with any SKILL.md beside it, or a pack: plain (the default), cn, eu or us." placeholder:"FILE"`
	SelfApproval map[money.Currency]money.Decimal `help:"Let people approve their own proposals up to this much." placeholder:"USD=50.00"`
}

func (c tenantAddCmd) Run(a *app) error {
	source, _, err := readPolicy(c.Policy)
	if err != nil {
		return err
	}
	skill, err := skillBeside(c.Policy)
	if err != nil {
		return err
	}
	done := fmt.Sprintf("Added %s, in %s mode.", c.ID, c.Mode)
	if skill != "" {
		done += " The SKILL.md beside its policy is stored as its guidance for models."
	}
	tenant := shop.Tenant{ID: c.ID, Name: c.Name, Controls: gate.Controls{Mode: c.Mode}}
	for code, limit := range c.SelfApproval {
		if err := tenant.Settings.AllowSelfApproval(string(code), string(limit)); err != nil {
			return err
		}
	}
	return inTenant{c.ID}.set(a, done, func(s settings.Settings) error {
		return s.DB.Global(a.ctx, func(tx *db.Tx) error {
			return settings.AddTenant(tx, s.By.ID, tenant, source, skill)
		})
	})
}

type tenantModeCmd struct {
	ID   shop.TenantID `arg:"" name:"tenant"`
	Mode gate.Mode     `arg:"" help:"draft_only, approval or auto."`
}

func (c tenantModeCmd) Run(a *app) error {
	done := fmt.Sprintf("%s is in %s mode.", c.ID, c.Mode)
	return inTenant{c.ID}.set(a, done, func(s settings.Settings) error { return s.SetMode(a.ctx, c.Mode) })
}

type capabilityCmd struct {
	Switch string          `arg:"" enum:"disable,enable" help:"disable or enable."`
	Name   gate.Capability `arg:"" help:"Such as refunds.issue_refund, or support_refund_agent for the whole agent."`
	inTenant
}

func (c capabilityCmd) Run(a *app) error {
	done := fmt.Sprintf("%s is %sd.", c.Name, c.Switch)
	return c.set(a, done, func(s settings.Settings) error { return s.Switch(a.ctx, c.Name, c.Switch == "enable") })
}
