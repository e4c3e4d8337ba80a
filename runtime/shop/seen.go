package shop

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/seen"
)

// What each form about a shop rests on. The page draws its version from these, and the change checks it against them.

// SeenTiers is for the forms of approval limits. name says what to call a person.
func (l Limits) SeenTiers(name func(UserID) string, currencies ...refund.Currency) (fields seen.Fields) {
	for _, currency := range currencies {
		field := seen.Field{Name: string(currency), Label: string(currency), Words: l.Words(currency, name)}
		if tier, listed := l.Tiers[currency]; listed {
			field.Value = fmt.Sprint(tier)
		}
		fields = append(fields, field)
	}
	return fields
}

// SeenDays is for the form that says how far back a customer's total is counted.
func (l Limits) SeenDays() seen.Fields {
	return seen.Fields{{Name: "days", Label: "The number of days", Value: fmt.Sprint(l.Window())}}
}

// SeenRoles is for the form of a person's roles. Someone who is deactivated has only former ones.
func SeenRoles(email string, roles, former []gate.Role) seen.Fields {
	var words []string
	if len(former) > 0 {
		words = append(words, "deactivated")
	}
	for _, role := range roles {
		words = append(words, string(role))
	}
	return seen.Fields{{Name: "roles", Label: email, Value: fmt.Sprint(roles, former), Words: orNoRole(words)}}
}

func orNoRole(words []string) string {
	if len(words) == 0 {
		return "without a role"
	}
	return strings.Join(words, ", ")
}

// SeenConnector is for a slot's forms, given the name and settings of what fills it. Its set-up is new at each
// saving, and so stands for the secrets too.
func (t *Tenant) SeenConnector(slot Slot, name string, settings map[string]string) seen.Fields {
	setup := seen.Field{Name: "(setup)", Label: fmt.Sprintf("The %s connector", slot), Value: t.Connectors[slot]}
	if name != "" {
		setup.Words = name + ", newly saved"
	}
	fields := seen.Fields{setup}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		fields = append(fields, seen.Field{Name: key, Label: "Its " + key, Value: settings[key]})
	}
	return fields
}
