package handlers

import (
	"cmp"
	"strconv"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/runtime/insight/reports"
	"github.com/refundry/refundry/views"
)

func (r *Request) version() policy.Version { return policy.Version(r.Part("version")) }

// Policy shows a version, or else the one in force. One that waits for finance comes with its changes and its replay.
func Policy(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (_ templ.Component, err error) {
		var page views.PolicyPage
		if page.Version, err = read.VersionByName(tx, cmp.Or(r.version(), tx.Tenant.Policy)); err != nil {
			return nil, err
		}
		if page.Policy, err = tx.Policies.Get(page.Version.Name); err != nil {
			return nil, err
		}
		if page.People, err = read.AllPeople(tx); err != nil {
			return nil, err
		}
		if page.Version.Waits() {
			review, err := r.review(tx, page.Policy, page.Version.Skill)
			return views.WaitingVersion(f, page, review), err
		}
		if page.Warnings, err = read.Warnings(tx, page.Policy); err != nil {
			return nil, err
		}
		page.Versions, err = read.Versions(tx)
		return views.Policy(f, page), err
	})
}

// review compares a policy with the one in force.
func (r *Request) review(tx *db.Tx, policy *policy.Policy, skill string) (views.Review, error) {
	review := views.Review{Skill: skill, Currency: money.Currency(r.QueryParam("currency"))}
	review.Page, _ = strconv.Atoi(r.QueryParam("page"))
	current, err := read.VersionByName(tx, tx.Tenant.Policy)
	if err != nil {
		return review, err
	}
	review.CurrentSkill = current.Skill
	if review.Warnings, err = read.Warnings(tx, policy); err != nil {
		return review, err
	}
	review.Report, err = reports.Replay(r.Ctx(), tx, policy)
	return review, err
}

// SignPolicy publishes the version that waits.
func SignPolicy(r *Request) error {
	err := r.settings().SignPolicy(r.Ctx(), r.version())
	return r.finish(err, Policy, "/policy", string(r.version())+" is in force.")
}

// DeclinePolicy sends it back to the leads.
func DeclinePolicy(r *Request) error {
	err := r.settings().DeclinePolicy(r.Ctx(), r.version(), r.field("note"))
	return r.finish(err, Policy, views.VersionURL(r.version()), "Declined.")
}

// WithdrawPolicy takes it back from finance.
func WithdrawPolicy(r *Request) error {
	return r.finish(r.settings().WithdrawPolicy(r.Ctx(), r.version()), Policy, views.DraftURL, "Withdrawn.")
}
