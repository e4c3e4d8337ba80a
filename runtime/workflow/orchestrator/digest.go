package orchestrator

import (
	"fmt"
	"strings"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// digestHour is when finance hears what waits, in the shop's zone.
const digestHour = 8

// digest writes to everyone in finance once a day, if anything waits for them. It names no customer.
func digest(tx *db.Tx, mail db.Connector) error {
	cursor, due, err := tx.Syncs.TakePull(mail)
	if !due || err != nil {
		return err
	}
	now := tx.Now.In(tx.Tenant.Settings.Zone.Location())
	next := time.Date(now.Year(), now.Month(), now.Day(), digestHour, 0, 0, 0, now.Location())
	if !next.After(now) {
		next = next.AddDate(0, 0, 1)
	}
	// The first time, it only sets the clock.
	if err := tx.Syncs.Pulled(mail, cursor, next.Format(time.DateOnly), next); err != nil || cursor == "" {
		return err
	}
	waiting, err := tx.Payments.WaitingForFinance()
	if err != nil || len(waiting.Approvals) == 0 && waiting.ToPay == 0 {
		return err
	}
	letter := digestOf(tx.Tenant, tx.Store().PublicURL, waiting)
	for _, letter.To = range waiting.Recipients {
		if err := tx.Outbox.PostLetter(letter); err != nil {
			return err
		}
	}
	return nil
}

func digestOf(tenant *shop.Tenant, console string, waiting db.Waiting) shop.Letter {
	var text strings.Builder
	approvals := 0
	if len(waiting.Approvals) > 0 {
		text.WriteString("Waiting for approval:\n")
		for _, in := range waiting.Approvals {
			approvals += in.Count
			fmt.Fprintf(&text, "  %d for %s in all; the first expires on %s\n", in.Count, in.Currency.Format(in.Total),
				in.Expires.In(tenant.Settings.Zone.Location()).Format("2 Jan at 15:04"))
		}
		fmt.Fprintf(&text, "%s/approvals\n\n", console)
	}
	if waiting.ToPay > 0 {
		fmt.Fprintf(&text, "To pay by hand, or to settle: %d\n%s/to-pay\n", waiting.ToPay, console)
	}
	return shop.Letter{
		Subject: fmt.Sprintf("%s: %d to approve, %d to pay", tenant.Name, approvals, waiting.ToPay),
		Text:    text.String(),
	}
}
