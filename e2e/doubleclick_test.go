package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/refundry/refundry/e2e/shoptest"
)

// twin opens another tab of the same person, with or without JavaScript.
func (t *tab) twin(javaScript bool, path string) *tab {
	t.Helper()
	state, err := t.page.Context().StorageState()
	must(t, err)
	page, err := t.page.Context().Browser().NewPage(playwright.BrowserNewPageOptions{
		Viewport: t.page.ViewportSize(), JavaScriptEnabled: &javaScript, StorageState: state.ToOptionalStorageState(),
	})
	must(t, err)
	page.SetDefaultTimeout(60_000)
	page.OnPageError(func(err error) { t.Errorf("script error: %v", err) })
	t.Cleanup(func() { _ = page.Context().Close() })
	other := &tab{t.server, page}
	other.visit(path)
	return other
}

// pointAt rests the pointer on a button, once that takes clicks.
func (t *tab) pointAt(text string) {
	t.Helper()
	must(t, visible(t.page.Locator("button", playwright.PageLocatorOptions{HasText: text})).Hover())
}

// tap is the nth click of a series, wherever the pointer is.
func (t *tab) tap(nth int) {
	t.Helper()
	must(t, t.page.Mouse().Down(playwright.MouseDownOptions{ClickCount: &nth}))
	must(t, t.page.Mouse().Up(playwright.MouseUpOptions{ClickCount: &nth}))
}

func (t *tab) doubleClick(text string, gap time.Duration) {
	t.Helper()
	t.pointAt(text)
	t.tap(1)
	time.Sleep(gap)
	t.tap(1) // counted as a first click, so that only its time gives it away
}

// twoRefunds makes two refunds wait for finance, and returns their tickets, oldest first.
func (s *server) twoRefunds(round int) (ids [2]string) {
	s.Helper()
	for i := range ids {
		n := 2*round + i
		ids[i] = fmt.Sprint("T-", n)
		s.post("orders", shoptest.Lamps(shoptest.Delivered, fmt.Sprintf(`"id": "ord_%d", "number": "#%d"`, n, 2000+n)))
		s.post("tickets", strings.Replace(request(ids[i], "damaged", `{"1": 1}`), "ord_1", fmt.Sprint("ord_", n), 1))
		s.untilStatus(ids[i], "awaiting_approval")
	}
	return ids
}

// approvedOnlyTheFirst lets a stray click take effect, if it will. Then it approves the second refund on purpose.
func (t *tab) approvedOnlyTheFirst(ids [2]string, how string) {
	t.Helper()
	t.untilStatus(ids[0], "executing")
	time.Sleep(time.Second)
	t.visit("/approvals")
	if title, err := t.page.Title(); err != nil || !strings.HasPrefix(title, ids[1]+" ") {
		t.Fatalf("%s approved %s too: the next page is %q (%v)", how, ids[1], title, err)
	}
	t.click("Approve 60.00 USD")
	t.see(ids[1] + " is approved.")
}

func TestADoubleClickApprovesOnlyTheRefundThatWasSeen(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	finance, round := s.signIn("finance"), 0
	for _, javaScript := range []bool{true, false} {
		window := finance.twin(javaScript, "/approvals")
		for _, gap := range []time.Duration{150 * time.Millisecond, 300 * time.Millisecond, 500 * time.Millisecond} {
			round++
			ids := s.twoRefunds(round)
			window.visit("/approvals")
			window.doubleClick("Approve 60.00 USD", gap)
			window.see(ids[0] + " is approved.")
			window.approvedOnlyTheFirst(ids, fmt.Sprintf("a click after %v, with JavaScript %v,", gap, javaScript))
		}
	}
}

func TestASlowDoubleClickOrAHeldEnterApprovesOnlyOneRefund(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	finance := s.signIn("finance")

	ids := s.twoRefunds(1)
	finance.visit("/approvals")
	finance.pointAt("Approve 60.00 USD")
	finance.tap(1)
	finance.see(ids[0] + " is approved.")
	finance.pointAt("Approve 60.00 USD")
	finance.tap(2)
	finance.approvedOnlyTheFirst(ids, "a slow double click")

	ids = s.twoRefunds(2)
	finance.visit("/approvals")
	finance.press("a")
	must(t, finance.page.Keyboard().Down("Enter"))
	finance.see(ids[0] + " is approved.")
	finance.press("a")
	must(t, finance.page.Keyboard().Down("Enter")) // a key that is down already repeats
	must(t, finance.page.Keyboard().Up("Enter"))
	finance.approvedOnlyTheFirst(ids, "a held Enter")

	ids = s.twoRefunds(3)
	finance.visit("/approvals")
	for _, id := range ids {
		finance.press("a", "Enter")
		finance.see(id + " is approved.")
	}
}

// On a slow machine a timed click may come before the next page does. Here that page's clock stands still instead.
func TestAPageThatHasJustArrivedTakesNoClickEvenWithoutJavaScript(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	ids := s.twoRefunds(1)
	finance := s.signIn("finance").twin(false, "/approvals")
	devtools, err := finance.page.Context().NewCDPSession(finance.page)
	must(t, err)
	setClockRate := func(rate int) {
		_, err := devtools.Send("Animation.setPlaybackRate", map[string]any{"playbackRate": rate})
		must(t, err)
	}
	_, err = devtools.Send("Animation.enable", nil)
	must(t, err)

	finance.pointAt("Approve 60.00 USD")
	setClockRate(0)
	finance.tap(1)
	finance.see(ids[0] + " is approved.")
	must(t, finance.page.WaitForLoadState())
	button, err := visible(finance.page.GetByText("Approve 60.00 USD")).BoundingBox()
	must(t, err)
	must(t, finance.page.Mouse().Click(button.X+button.Width/2, button.Y+button.Height/2))
	setClockRate(1)
	finance.approvedOnlyTheFirst(ids, "a click on a page that had just arrived")
}
