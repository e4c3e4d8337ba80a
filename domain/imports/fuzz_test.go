package imports_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// stored is a value as the database would be given it, which takes no NUL.
func stored[T any](t *testing.T, value T) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil || bytes.Contains(bytes.ReplaceAll(text, []byte(`\\`), nil), []byte(`\u0000`)) {
		t.Fatalf("%+v cannot be stored (%v)", value, err)
	}
	return string(text)
}

func FuzzAnOrderThatIsReadCanBeStoredQuotedAndReadAgain(f *testing.F) {
	f.Add(shopifyHeader + "#1,,paid,USD,100.00,5.00,6.00,111.00,0.00,0,1,Lamp,100.00,fulfilled,true\n")
	f.Add("order;email;currency;total;payment_status;title;quantity;unit_price;refunded;delivered_at\n7;a@b.c;EUR;1.250,00;paid;Lamp;2;625;(5);14.06.2026\n")
	f.Add(`{"id": "o", "currency": "JPY", "discount": "1", "lines": [{"id": "1", "title": "L", "quantity": 2, "unit_price": "9"}], "payments": [{"id": "p", "status": "captured", "amount": "17"}]}`)
	f.Add(`[{"id": 7, "currency": "kwd", "lines": [{"id": "1", "title": "L", "quantity": "1", "unit_price": 1.25}], "payments": [],
		"shipments": [{"id": "s", "status": "Delivered", "lines": {"1": 1}, "delivered_at": "2026-03-05"}]}]`)
	source, _ := policy.Plain.Source()
	p, _ := policy.Parse(source)
	f.Fuzz(func(t *testing.T, text string) {
		orders, _ := all(imports.Orders, text)
		for _, order := range orders {
			if q := quote.For(p, order, quote.Claim{Request: quote.Request{Reason: policy.Damaged}}); q.Amount < 0 || q.Amount > max(0, order.Balance().Refundable()) {
				t.Errorf("%d is quoted on %+v", q.Amount, order)
			}
			public := stored(t, order.Public())
			if again, problems := all(imports.Orders, public); len(again) != 1 || stored(t, again[0]) != stored(t, order) {
				t.Errorf("%s came back as %+v %s", public, again, problems)
			}
		}
	})
}

func FuzzATicketThatIsReadCanBeStoredAndReadAgain(f *testing.F) {
	f.Add("id,from,received_at,subject,body,reason,lines\nT-1,Ana <Ana@example.com>,15 Jun 2026,Lamp,\"It's \"\"broken\"\",\r\ntwice\",damaged,1=2 3=1\n")
	f.Add(`{"id": 7, "from": "a@b.c", "received_at": 1781514000, "body": "4242 4242 4242 4242\u0000", "request": {"reason": "Changed mind", "lines": {"1": "2"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		tickets, _ := all(imports.Tickets, text)
		for _, one := range tickets {
			again, problems := all(imports.Tickets, stored(t, one))
			if len(again) != 1 || again[0].ID != one.ID || !again[0].ReceivedAt.Equal(one.ReceivedAt) || stored(t, again[0].Request) != stored(t, one.Request) {
				t.Errorf("%s came back as %+v %s", stored(t, one), again, problems)
			}
		}
	})
}

func FuzzATimeIsReadOnlyIfItsSpellingDecidesIt(f *testing.F) {
	for _, seed := range []string{"2026-03-08T09:00:00+01:00", "03/04/2026", "14/06/26 9:05 pm", "Sun, 8th March 2026 at 09:00 GMT+02", "2026年3月8日", "1781514000123", "46089"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if strings.Count(norm.NFKC.String(typed), ".") > 1 {
			t.Skip("with dots, the day comes first unless someone says otherwise")
		}
		var file strings.Builder
		_ = csv.NewWriter(&file).WriteAll([][]string{{"id", "from", "received_at"}, {"T-1", "a@b.c", typed}}) // to memory
		read := func(order imports.DateOrder) (tickets []ticket.Ticket) {
			_, _ = imports.Tickets(imports.File{Reader: strings.NewReader(file.String()), Zone: time.UTC, Spelling: imports.Spelling{Dates: order}}, imports.Keep(&tickets))
			return tickets
		}
		for _, unasked := range read("") {
			for _, chosen := range append(read(imports.DayFirst), read(imports.MonthFirst)...) {
				if !chosen.ReceivedAt.Equal(unasked.ReceivedAt) {
					t.Errorf("%q was taken for %s without asking, but may be %s", typed, unasked.ReceivedAt, chosen.ReceivedAt)
				}
			}
		}
	})
}
