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

// allowance lets whatever key names try burst times at once, and after that once in every.
// It is kept in the database, so that more processes give no more tries.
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

// These are counted by what was typed, so that they run out alike whether or not the account exists.
func guessesAt(email string) allowance { return allowance{"account " + normal(email), 10, time.Minute} }
func lettersTo(email string) allowance {
	return allowance{"letters " + normal(email), 3, 20 * time.Minute}
}

// ownGuessesAt is for someone who has been in the address's account at a shop, so that neither a stranger's guesses
// can lock them out, nor those of whoever made an account with their address at another.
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

// giveBack undoes charge for a try that was right, so that an office behind one address can all sign in at nine.
func giveBack(tx *db.Tx, allowances ...allowance) error {
	for _, one := range allowances {
		if err := users.GiveBackTry(tx, one.key, one.every); err != nil {
			return err
		}
	}
	return nil
}

// paced is well above the time that an answer needs, so that how long it takes does not tell whether an account exists.
const paced = 300 * time.Millisecond

// pace starts the clock, and returns the wait for it.
func pace(ctx context.Context) (wait func()) {
	due := time.After(paced)
	return func() {
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}
