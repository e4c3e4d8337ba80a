package account

import (
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	view "github.com/refundry/refundry/views/account"
)

// PasswordLinkOf is shown only to the browser that asked.
// Without HTTPS the public URL may be just a listening address, so the link uses the request's host.
func PasswordLinkOf(r *handlers.Request, d accounts.Delivery) view.PasswordLink {
	base := r.DB.PublicURL
	if !r.HTTPS() {
		base = r.Scheme() + "://" + r.Request().Host
	}
	return view.PasswordLink{For: d.To, URL: d.Secret.Link(base)}
}
