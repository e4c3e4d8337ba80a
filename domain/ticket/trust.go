package ticket

// Trust says how a ticket's request is known, and so how far it may act with nobody looking.
type Trust string

// A request that was only ReadOnce is drafted for a person to see beside the customer's words.
const (
	// Stated came as a request, by the API or in a file, so nobody had to read it.
	Stated Trust = "stated"
	// SetByPerson is a person's own proposal.
	SetByPerson Trust = "set_by_person"
	// ReadTwice was read alike by two different readers, neither of which saw the other's reading.
	ReadTwice Trust = "read_twice"
	ReadOnce  Trust = "read_once"
)

// ActsAlone reports whether the request may run by the standing rule, or trigger a notice that was approved in advance.
func (t Trust) ActsAlone() bool { return t == Stated || t == SetByPerson || t == ReadTwice }
