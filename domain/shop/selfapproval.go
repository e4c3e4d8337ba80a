package shop

import (
	"maps"

	"github.com/refundry/refundry/domain/money"
)

// SelfLimit is one currency's limit on approving one's own proposals. Zero allows none.
type SelfLimit struct {
	Currency money.Currency
	Amount   money.Amount
}

// ParseSelfLimit reads what a person typed.
func ParseSelfLimit(code, limit string) (l SelfLimit, err error) {
	l.Currency, err = money.ParseCurrency(code)
	if err != nil {
		return l, err
	}
	l.Amount, err = l.Currency.ParseTyped(limit)
	return l, err
}

// Words describes the limit.
func (l SelfLimit) Words() string {
	if l.Amount == 0 {
		return "Not allowed"
	}
	return "Allowed up to " + l.Currency.Format(l.Amount)
}

// SetSelfLimit puts a limit in force, and leaves copies of the settings as they were.
func (s *Settings) SetSelfLimit(l SelfLimit) {
	limits := map[money.Currency]money.Amount{}
	maps.Copy(limits, s.SelfApproval)
	limits[l.Currency] = l.Amount
	if l.Amount == 0 {
		delete(limits, l.Currency)
	}
	s.SelfApproval = limits
}

// AllowSelfApproval is SetSelfLimit for what a person typed.
func (s *Settings) AllowSelfApproval(code, limit string) error {
	l, err := ParseSelfLimit(code, limit)
	if err == nil {
		s.SetSelfLimit(l)
	}
	return err
}

// MaySign reports whether a person may sign a version: its author may only where the shop chose self-approval.
func (t *Tenant) MaySign(signer, author UserID) bool {
	return signer != author || len(t.Settings.SelfApproval) > 0
}
