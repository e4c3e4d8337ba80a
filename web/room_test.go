package web

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

func TestOneShopsLargeBodiesLeaveTurnsForAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := newTurns()
		take := func(tenant shop.TenantID, want bool) (end func()) {
			t.Helper()
			end, err := turns.take(context.Background(), tenant, 1<<20)
			if got := err == nil; got != want || !want && fault.CodeOf(err) != fault.TooMany {
				t.Fatalf("%s asked for a turn and got %v", tenant, err)
			}
			return end
		}
		end := take("busy", true)
		take("busy", true)
		take("busy", false)
		take("other", true)
		take("other", true)
		take("third", false)

		end()
		end()
		take("third", true)
		take("third", false)
	})
}
