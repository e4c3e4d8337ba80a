package life

import (
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

const contactForm = `Authentication-Results: mx.shop.example; dmarc=pass header.from=platform.example
From: Shop <mailer@platform.example>
Reply-To: ana@example.com
Auto-Submitted: auto-generated
Subject: New message

Order #1001: one of the desk lamps arrived broken. Please refund it.`

func TestAContactFormsMailIsTheCustomersOnceTheShopNamesItsRelay(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	box := inbox(s)
	admin := settings.Settings{DB: s.DB, By: s.Hire("owner", gate.Admin).By}
	_, err := admin.SaveShop(s.Context(), settings.Shop{Name: "Acme", Mode: gate.Approval, Relays: "mailer@platform.example"})
	s.Must(err)
	box.Deliver(s.DB.Clock(), contactForm)
	s.Pass(time.Minute)
	tk := onlyTicket(s, 0)
	action := tk.Offers("60.00")
	if from := tk.Load().Ticket.From; from != "ana@example.com" || !slices.Contains(action.Flags, ticket.Unverified) {
		t.Errorf("it is from %s, with the flags %v", from, action.Flags)
	}
}
