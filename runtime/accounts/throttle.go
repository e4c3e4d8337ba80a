package accounts

import (
	"context"
	"net/netip"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

// allowance is a rate limit for one key: burst tries at once, and then one more in each period of every. It is kept in
// the database, so that all processes share it.
type allowance struct {
	key   string
	burst int
	every time.Duration
}

func (a Accounts) address() allowance {
	key := a.From
	if ip, err := netip.ParseAddr(key); err == nil && ip.Unmap().Is6() {
		key = netip.PrefixFrom(ip.WithZone(""), 64).Masked().String() // one host commonly has a whole /64
	}
	return allowance{"address " + key, 10, 5 * time.Second}
}

// These are counted by the address that was typed, so that the limit does not reveal whether an account exists.
func guessesAt(email string) allowance { return allowance{"account " + normal(email), 10, time.Minute} }
func lettersTo(email string) allowance {
	return allowance{"letters " + normal(email), 3, 20 * time.Minute}
}

// ownGuessesAt is a separate allowance for a browser that has signed in to this account before. Nobody else's wrong
// guesses can then lock it out, not even those made at another shop with the same address.
func ownGuessesAt(email string, at shop.TenantID) allowance {
	return allowance{"own " + string(at) + " " + normal(email), 10, time.Minute}
}

// charge takes one try from each allowance, or from none.
// It comes before the try, so that tries made at once all count.
func (a Accounts) charge(ctx context.Context, allowances ...allowance) error {
	return a.DB.Global(ctx, func(tx *db.Tx) error {
		for _, one := range allowances {
			taken, err := users.TakeTry(tx, one.key, one.burst, one.every)
			if err != nil {
				return err
			} else if !taken {
				return fault.TooMany.Errorf("Too many tries. Wait a while, then try again.")
			}
		}
		return users.PruneThrottles(tx)
	})
}

// giveBack undoes charge after a right password, so that many people behind one network address can sign in together.
func giveBack(tx *db.Tx, allowances ...allowance) error {
	for _, one := range allowances {
		if err := users.GiveBackTry(tx, one.key, one.every); err != nil {
			return err
		}
	}
	return nil
}

// paced is the least time that an answer takes, so that timing does not reveal whether an account exists.
const paced = 300 * time.Millisecond

// pace starts a timer, and returns a function that waits until it ends.
func pace(ctx context.Context) (wait func()) {
	due := time.After(paced)
	return func() {
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}
