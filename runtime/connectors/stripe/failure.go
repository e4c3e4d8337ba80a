package stripe

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

var errUnreadable = errors.New("the answer was not one of Stripe's")

// plain replaces an error of the SDK, whose text is the whole answer, with one that an admin may see.
func (a *account) plain(err error) error {
	if _, ok := errors.AsType[*url.Error](err); ok {
		return connectors.NoAnswer(err)
	}
	refusal, ok := errors.AsType[*sdk.Error](err)
	switch {
	case !ok:
		return errUnreadable
	case refusal.HTTPStatusCode == http.StatusTooManyRequests:
		return connectors.ThrottledBy(refusal.LastResponse.Header, time.Second)
	case refusal.HTTPStatusCode == http.StatusUnauthorized:
		return errors.New("Stripe does not accept the API key")
	case refusal.HTTPStatusCode == http.StatusForbidden:
		return errors.New("the API key lacks a permission")
	case refusal.Code == sdk.ErrorCodeResourceMissing:
		return fault.NotFound.Errorf("Stripe has no such payment under this key. " +
			"Check its reference, and whether the key is for live or test mode.")
	}
	code := cmp.Or(string(refusal.Code), string(refusal.Type))
	return fmt.Errorf("Stripe answered %d %s", refusal.HTTPStatusCode, a.safe(code))
}

// safe is Stripe's own words, short and with no key or identifier.
func (a *account) safe(words string) string {
	return fmt.Sprintf("%.300s", trace.Redact(strings.ReplaceAll(words, a.key, "the key")))
}

// refused says what the failure of a write proves: that it failed, that it was not sent, or nothing.
func (a *account) refused(err error) (effect.Receipt, error) {
	refusal, answered := errors.AsType[*sdk.Error](err)
	if !answered {
		return effect.Receipt{}, a.plain(err)
	}
	switch refusal.HTTPStatusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		return effect.Receipt{}, effect.NotSent(a.plain(err))
	case http.StatusBadRequest, http.StatusPaymentRequired, http.StatusNotFound:
		// A complaint about the key says that some request has used it, and not what came of that.
		if (refusal.Type == sdk.ErrorTypeInvalidRequest || refusal.Type == sdk.ErrorTypeCard) &&
			refusal.Code != sdk.ErrorCodeIdempotencyKeyInUse &&
			refusal.LastResponse.Header.Get("Stripe-Should-Retry") != "true" {
			return failed("Stripe refused: " + a.safe(cmp.Or(refusal.Msg, string(refusal.Code)))), nil
		}
	}
	return effect.Receipt{}, a.plain(err)
}

func failed(problem string) effect.Receipt {
	return effect.Receipt{Status: order.Failed, Problem: words.Plain(problem)}
}
