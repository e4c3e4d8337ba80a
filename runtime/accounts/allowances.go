package accounts

import (
	"time"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

func (a Accounts) address() throttle.Allowance {
	return throttle.Allow("address "+throttle.Network(a.From), 10, 5*time.Second)
}

// guessesAt and lettersTo count by the address that was typed, so that they do not reveal whether an account exists.
func guessesAt(email string) throttle.Allowance {
	return throttle.Allow("account "+normal(email), 10, time.Minute)
}

func lettersTo(email string) throttle.Allowance {
	return throttle.Allow("letters "+normal(email), 3, 20*time.Minute)
}

// ownGuessesAt is a separate allowance for a browser that has signed in to this account before. Nobody else's wrong
// guesses can then lock it out, not even those made at another shop with the same address.
func ownGuessesAt(email string, at shop.TenantID) throttle.Allowance {
	return throttle.Allow("own "+string(at)+" "+normal(email), 10, time.Minute)
}
