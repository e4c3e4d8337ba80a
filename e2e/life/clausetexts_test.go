package life

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

// typedPolicy has its figures typed in its texts, as the first packs had.
const typedPolicy = `
version: typed-v1
clauses:
  # The usual window.
  - id: changed-mind
    text: Goods may be returned within 30 days of delivery.
    translations:
      es: Los artículos pueden devolverse en los 30 días siguientes a la entrega.
      zh: 签收后30天内可退货。
    when: {state: [delivered], within_days: 30}
    then: {outcome: refund, wait_for: return}
`

var shortened = strings.Replace(typedPolicy, "within_days: 30", "within_days: 14", 1)

// signedEarlier puts a version in force without the checks that a draft meets.
func signedEarlier(s *shoptest.Shop, source string) {
	s.Must(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
		err := tx.Exec(`
			INSERT INTO policies (version, source, skill, author, created_at, signed_by, signed_at)
			VALUES ('typed-v1', $1, '', 'operator', now(), 'operator', now())`, source)
		if err != nil {
			return err
		}
		return tx.Policies.Publish("typed-v1")
	}))
}

func policyDraft(s *shoptest.Shop) db.Draft {
	draft, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) (db.Draft, error) { return tx.Policies.Draft() })
	s.Must(err)
	return draft
}

func returnInstructions(s *shoptest.Shop, t ticket.Ticket) *ticket.Action {
	t.Order = "ord_1"
	t.Request = &quote.Request{Reason: policy.ChangedMind, Lines: lamp}
	return s.Submit(t).Pending()
}

func TestWhenThirtyDaysBecomeFourteenCustomersAreToldFourteen(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	signedEarlier(s, typedPolicy)
	lead := settings.Settings(s.Lead)
	s.Must(lead.SaveDraft(t.Context(), policyDraft(s).Hash(), shortened, ""))
	if source := policyDraft(s).Source; !strings.Contains(source, "# The usual window.") {
		t.Errorf("the draft lost its comment:\n%s", source)
	}
	version, err := lead.SubmitDraft(t.Context(), policyDraft(s).Hash())
	s.Must(err)
	s.Must(settings.Settings(s.Finance).SignPolicy(t.Context(), version))

	says(t, returnInstructions(s, ticket.Ticket{ID: "T-1"}), "Goods may be returned within 14 days of delivery.")
	says(t, returnInstructions(s, ticket.Ticket{ID: "T-2", Language: "es"}), "en los 14 días siguientes")
	says(t, returnInstructions(s, ticket.Ticket{ID: "T-3", Language: "zh"}), "签收后14天内可退货。")
}

func TestASignedVersionWhoseTextIsStaleTellsItsTrueFigure(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	signedEarlier(s, shortened)
	instructions := returnInstructions(s, ticket.Ticket{ID: "T-1"})
	says(t, instructions, "14 days")
	omits(t, instructions, "30 days")

	err := settings.Settings(s.Lead).SaveDraft(t.Context(), policyDraft(s).Hash(), shortened, "")
	s.Refused(err, fault.Invalid, "“30 days”, but {within_days} is 14")
}
