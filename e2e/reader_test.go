package e2e

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/readers/learned"
)

func TestTheLearnedReaderPassesTheReleaseGateAndDraftsAReplacementFromAGermanMail(t *testing.T) {
	t.Parallel()
	if !learned.Base.In(learned.DefaultDir()) {
		t.Skip("this needs `refundry reader install`")
	}
	site := newSite(t)
	site.env = append(site.env, "REFUNDRY_READER_DIR="+learned.DefaultDir())
	if summary := site.run("eval"); !strings.HasSuffix(summary, "\nsupport-refund-agent: pass") || !strings.Contains(summary, "learned-") {
		t.Error(summary)
	}
	site.addTenantUnder("acme", "approval", shoptest.RemedyPolicy)
	s := site.serve()
	s.post("orders", shoptest.Lamps(shoptest.Delivered))
	s.post("tickets", inWords("T-1", "Hallo, eine der beiden Lampen ist kaputt angekommen. Bitte schicken Sie mir Ersatz dafür. Der Schal ist super."))
	s.untilStatus("T-1", "awaiting_approval")
	support := s.signIn("support")
	support.visit("/tickets/T-1")
	support.see("Replacement", "1 × Desk Lamp")
	support.look("read-by-the-learned-reader")
}
