package ticket

// Outdated reports whether a new policy was published since the ticket's last run, and applies to it.
// A ticket keeps its version once anything is promised or approved. A person's void rests on no clause.
func (r *Record) Outdated() bool {
	return r.Wakes && r.Status != Done && r.Memory.Policy == "" && r.Memory.SeenPolicy != r.Tenant.Policy &&
		r.Last(func(a *Action) bool { return a.Running() || a.Kind == Void && a.Pending() }) == nil
}

// MaySign reports whether a person may sign a version: its author may only where the shop chose self-approval.
func (t *Tenant) MaySign(signer, author UserID) bool {
	return signer != author || len(t.Settings.SelfApproval) > 0
}
