//go:build ruleguard

// Package rules holds the linter's rules against packed code.
package rules

import "github.com/quasilyte/go-ruleguard/dsl"

func errorsInOr(m dsl.Matcher) {
	m.Match(`cmp.Or($*_)`).
		Where(m["$$"].Type.Is("error")).
		Report("cmp.Or runs every argument; return at the first error")
}

// An assignment may stand in the header of an if only where its error is the condition.
func effectInHeader(m dsl.Matcher) {
	m.Match(
		`if $*_ = $*_; $condition { $*_ }`,
		`if $*_ = $*_; $condition { $*_ } else { $*_ }`,
		`if $*_ = $*_; $condition { $*_ } else if $*_ { $*_ }`,
	).Where(m["condition"].Text != "err != nil").Report("give this assignment a statement of its own")
	m.Match(
		`if $_($*_); $_ { $*_ }`,
		`if $_($*_); $_ { $*_ } else { $*_ }`,
		`if $_++; $_ { $*_ }`,
		`if $_ += $_; $_ { $*_ }`,
		`switch $*_ = $*_; $_ { $*_ }`,
		`switch $*_ = $*_; { $*_ }`,
		`switch $_($*_); { $*_ }`,
	).Report("give this effect a statement of its own")
}

// A ticket changes only through Record.Apply. Package db builds the records that it loads.
func ticketSetFromOutside(m dsl.Matcher) {
	m.Import("github.com/refundry/refundry/domain/ticket")
	m.Import("github.com/refundry/refundry/runtime/workflow/desk")
	isTicketState := func(v dsl.Var) bool {
		return v.Type.Is("*ticket.Record") || v.Type.Is("*ticket.Action") || v.Type.Is("*ticket.Step") ||
			v.Type.Is("desk.lockedTicket") || v.Type.Is("desk.lockedTask")
	}
	m.Match(
		`$r.$_ = $_`, `$r.$_.$_ = $_`, `$r.$_.$_.$_ = $_`, `$r.$_[$_].$_ = $_`, `$r.$_++`, `$r.$_.$_++`,
	).
		Where(isTicketState(m["r"]) && !m.File().PkgPath.Matches(`/domain/ticket$|/db$`)).
		Report("change a ticket by applying an event to it")
}
