package returns

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/returns"
)

// The screen on which a customer follows a request, and its forms.
var (
	Status = public(statusPage)

	Confirm  = onRequest(view.Confirmed, func(v *visit) error { return v.customer.Confirm(v.Ctx(), v.pass) })
	GiveUp   = onRequest("", func(v *visit) error { return v.customer.GiveUp(v.Ctx(), v.pass) })
	MailLink = onRequest(view.Mailed, func(v *visit) error { return v.customer.MailLink(v.Ctx(), v.pass) })
	Reply    = onRequest(view.Sent, func(v *visit) error {
		message, err := v.message()
		if err != nil {
			return err
		}
		return v.customer.Reply(v.Ctx(), v.pass, message)
	})
	AskForLabel = onRequest("", func(v *visit) error {
		var from postal.Address
		if err := v.Form.Decode(&from); err != nil {
			return err
		}
		return v.customer.AskForLabel(v.Ctx(), v.pass, from)
	})

	Slip = public(func(v *visit) error {
		status, err := v.status()
		if err != nil {
			return err
		}
		if len(status.ToSend()) == 0 {
			return v.Redirect(http.StatusSeeOther, v.page.StatusURL(v.pass, ""))
		}
		return v.Answer.Draw(view.Slip(v.page, status))
	})
	Label = public(func(v *visit) error {
		file, err := v.customer.Label(v.Ctx(), v.pass)
		if err != nil {
			return err
		}
		return v.Answer.File(file)
	})
)

// onRequest makes a handler of a change to the request. It ends on the request's screen either way.
func onRequest(done view.Done, change func(*visit) error) handlers.Handler {
	return public(func(v *visit) error { return v.finish(change(v), statusPage, v.page.StatusURL(v.pass, done)) })
}

// status loads the request. A link in a letter names no language, so the page then speaks the letter's.
func (v *visit) status() (returns.Status, error) {
	status, err := v.customer.Status(v.Ctx(), v.pass)
	if err == nil && v.QueryParam(view.LanguageField) == "" {
		v.page.Language = status.Language()
	}
	v.page.Pass, v.page.Preview = status.OrderToken, status.Proof == returns.Preview
	return status, err
}

func statusPage(v *visit) error {
	status, err := v.status()
	if err != nil {
		return err
	}
	done := view.Done(v.QueryParam(view.DoneField))
	mayAnswer := status.AwaitsStatement() && status.Proof.ByLink() && status.Tenant.TakesReturns()
	if mayAnswer && done == "" && v.page.Refusal.IsZero() {
		return v.Redirect(http.StatusSeeOther, v.page.OrderURL(v.pass, ""))
	}
	v.page.Here.Path = returns.RequestPath(v.customer.Tenant, v.pass)
	if returns.StandingOf(status.Record) == returns.Checking {
		v.reloadSoon()
	}
	return v.Answer.Draw(view.Status(v.page, status, done))
}

// maxWait is the most seconds between two looks at a request that the desk is working on.
const maxWait = 60

// reloadSoon makes the browser ask again, a little later each time.
func (v *visit) reloadSoon() {
	waited, _ := strconv.Atoi(v.QueryParam("waited")) // none is zero
	wait := min(max(waited, 0), maxWait-1) + 1
	next := v.page.HereWith("waited", strconv.Itoa(wait))
	v.Response().Header().Set("Refresh", fmt.Sprintf("%d; url=%s", wait, next))
}
