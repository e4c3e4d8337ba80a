package gate

// Scope is a part of the API that a token may use. It never adds to what the token's person may do.
type Scope string

// The scopes. Everything covers the rest.
const (
	Everything Scope = "all"
	Reading    Scope = "read"
	Submitting Scope = "submit"
	DoingTasks Scope = "tasks"
	Drafting   Scope = "draft"
	Approving  Scope = "approve"
)

// Scopes lists them all.
var Scopes = []Scope{Reading, Submitting, DoingTasks, Drafting, Approving, Everything}
