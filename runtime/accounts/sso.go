package accounts

import (
	"context"
	"errors"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Return is what the browser brings back from the provider, with the Flow and the shop that it left with.
type Return struct {
	Flow        Flow
	Shop        shop.TenantID
	State, Code string
}

// ErrProvider is a refusal for people. The cause that is joined to it is for the operator's log.
var ErrProvider = fault.Invalid.Errorf("Single sign-on did not go through. Try again; the server's log has the cause.")

var errNotInvited = fault.Forbidden.Errorf("That account is not one that was invited here. Ask an admin of your shop.")

// SignInThrough starts a session for someone who was invited, and whose address the provider has verified.
func (a Accounts) SignInThrough(ctx context.Context, p *Provider, back Return) (Secret, error) {
	if back.Flow.State == "" || back.State != back.Flow.State || back.Code == "" {
		return "", fault.Invalid.Errorf("That sign-in was cancelled, or did not begin in this browser. Try again.")
	}
	if err := throttle.Charge(ctx, a.DB, a.address()); err != nil {
		return "", err
	}
	const how = "single sign-on"
	who, err := p.identify(ctx, a.DB.PublicURL, back.Flow, back.Code)
	if err != nil {
		if err := a.auditFailure(ctx, nil, how); err != nil {
			return "", err
		}
		return "", errors.Join(ErrProvider, err)
	}
	candidates, err := everywhere(a.DB.Lookup(ctx), who.Email, back.Shop)
	if err != nil {
		return "", err
	}
	// An address can pass to someone new, so an account stays with the subject that first used it.
	barred := func(u users.User) bool { return len(u.Roles) == 0 || u.Issuer == p.Issuer && u.Subject != who.Subject }
	found := slices.DeleteFunc(slices.Clone(candidates), barred)
	switch {
	case !who.Verified:
		if err := a.auditFailure(ctx, candidates, how); err != nil {
			return "", err
		}
		return "", fault.Forbidden.Errorf("Your provider does not say that your mail address is verified.")
	case len(found) == 0:
		if err := a.auditFailure(ctx, candidates, how); err != nil {
			return "", err
		}
		return "", errNotInvited
	case len(found) > 1:
		return "", whichShop(found)
	}
	return db.Get(ctx, a.DB, found[0].Tenant, func(tx *db.Tx) (Secret, error) {
		u, err := users.LockByID(tx, found[0].ID)
		if err != nil {
			return "", err
		}
		if barred(u) {
			return "", errNotInvited
		}
		session, err := startSession(tx, u.ID, how)
		if err != nil {
			return "", err
		}
		if err := throttle.GiveBack(tx, a.address()); err != nil {
			return "", err
		}
		return session, users.SetIdentity(tx, u.ID, p.Issuer, who.Subject)
	})
}
