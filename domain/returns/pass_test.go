package returns_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/returns"
)

func TestAPassReadsBackOnlyUnchangedInTimeAndInItsOwnShop(t *testing.T) {
	now := time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)
	links := returns.Links{Key: []byte("one key"), Tenant: "acme"}
	token := links.Give(returns.Pass{Proof: returns.Typed, Order: "gid://shop/Order/1\n2", Expires: now.Add(time.Hour)}, "ana@example.com")

	pass, err := links.Read(token, now)
	if err != nil || pass.Proof != returns.Typed || pass.Order != "gid://shop/Order/1\n2" || pass.Ticket != "" {
		t.Fatalf("got %+v, %v", pass, err)
	}
	if !links.Holds(pass, "ana@example.com") || links.Holds(pass, "bo@example.com") || links.Holds(pass, "") {
		t.Error("it is not Ana's alone")
	}
	if _, err := links.Read(token, now.Add(time.Hour)); err == nil {
		t.Error("it does not expire")
	}
	for _, other := range []returns.Links{{Key: links.Key, Tenant: "other"}, {Key: []byte("another key"), Tenant: "acme"}} {
		if _, err := other.Read(token, now); err == nil {
			t.Errorf("%+v reads it", other)
		}
	}
	for i := range len(token) - 1 { // the last character has bits to spare
		changed := []byte(token)
		changed[i] ^= 1
		if _, err := links.Read(returns.Token(changed), now); err == nil {
			t.Errorf("it is read with character %d changed", i)
		}
	}
}
