package imports_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

func all[T any](read func(imports.File, func([]T) error) (imports.Report, error), text string) (records []T, problems string) {
	report, err := read(imports.File{Reader: strings.NewReader(text), Zone: time.UTC}, func(batch []T) error {
		records = append(records, batch...)
		return nil
	})
	if err != nil {
		return records, err.Error()
	}
	return records, strings.Trim(fmt.Sprint(report.Problems), "[]")
}

func example(t *testing.T, name string) string {
	text, err := os.ReadFile("../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAnExportSavedAnotherWayGivesTheSameOrders(t *testing.T) {
	clean := example(t, "orders.csv")
	want, problems := all(imports.Orders, clean)
	if len(want) != 5 || problems != "" {
		t.Fatalf("got %d orders, and %s", len(want), problems)
	}
	header, rows, _ := strings.Cut(clean, "\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"BOM and CRLF":          "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR alone":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 with tabs":      wide,
		"title and empty rows":  "Orders, June\n\n" + header + "\n,,,\n" + strings.ReplaceAll(rows, "\n", "\n\n"),
		"other letter case":     strings.ToUpper(header) + "\n" + strings.NewReplacer("paid", "Paid", "USD", "usd", "@example", "@Example").Replace(rows),
		"decimal commas":        strings.NewReplacer(",", ";", ".com", ".com", ".", ",").Replace(clean),
		"dates with dots":       strings.ReplaceAll(clean, "2026-06-10", "10.06.2026"),
		"dates with the month":  strings.ReplaceAll(clean, "2026-06-14", "14 Jun 2026"),
		"dates with a high day": strings.ReplaceAll(clean, "2026-06-14", "6/14/26"),
	} {
		if got, problems := all(imports.Orders, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %s\n got %+v\nwant %+v", name, problems, got, want)
		}
	}
}

func TestABadOrderIsReportedByLineAndCauseAndTheRestImport(t *testing.T) {
	clean := example(t, "orders.csv")
	for want, text := range map[string]string{
		`line 4 (#1002): Lineitem quantity: "four" is not a whole number`:     strings.Replace(clean, "4,LED", "four,LED", 1),
		`line 3 (#1002): Fulfilled at: "03/04/2026" could be day first`:       strings.Replace(clean, "2026-06-10 09:00:00 -0400", "03/04/2026", 1),
		`line 2 (#1001): Total: "1.255" has more decimals`:                    strings.Replace(clean, "76.07", "1.255", 1),
		`line 6 (#1004): the lines come to 40.00 USD`:                         strings.Replace(clean, "#1004,jo@example.com,,,,,,,,,,,2026-06-14 21:47:09 -0400,2,Bath Towel,26.00,pending,,", "", 1),
		`line 8 (#1005): the order is partly refunded, but Refunded Amount`:   strings.Replace(clean, ",15.00,", ",,", 1),
		`line 5 (#1003): Financial Status: "gone" is not one of paid,`:        strings.Replace(clean, ",refunded,", ",gone,", 1),
		`line 2 (#1001): the row has 20 cells, but the header has 19; a cell`: strings.Replace(clean, "Stovetop Kettle", "Kettle, steel", 1),
	} {
		if got, problems := all(imports.Orders, text); len(got) != 4 || !strings.HasPrefix(problems, want) {
			t.Errorf("got %d orders and %q, want 4 and %q", len(got), problems, want)
		}
	}
}

const shopifyHeader = "Name,Email,Financial Status,Currency,Subtotal,Shipping,Taxes,Total,Discount Amount,Refunded Amount," +
	"Lineitem quantity,Lineitem name,Lineitem price,Lineitem fulfillment status,Lineitem taxable\n"

func TestShopifysTotalsAreWorkedOut(t *testing.T) {
	for name, c := range map[string]struct {
		totals             string
		discount, shipping money.Amount
		tax                money.Amount
		included           bool
	}{
		"tax on top":           {"100.00,5.00,6.00,111.00,0.00", 0, 500, 600, false},
		"tax included":         {"100.00,5.00,6.00,105.00,0.00", 0, 500, 600, true},
		"discount on goods":    {"90.00,5.00,0.00,95.00,10.00", 1000, 500, 0, false},
		"discount on shipping": {"90.00,5.00,0.00,90.00,15.00", 1000, 0, 0, false},
	} {
		orders, problems := all(imports.Orders, shopifyHeader+"#1,,paid,USD,"+c.totals+",0,1,Lamp,60.00,pending,true\n#1,,,,,,,,,,1,Book,40.00,pending,false\n")
		if problems != "" {
			t.Fatal(name, problems)
		}
		o := orders[0]
		if o.Discount != c.discount || o.Shipping.Price != c.shipping || o.Lines[0].Tax != c.tax || o.Lines[1].Tax != 0 || o.TaxesIncluded != c.included || o.Total() != o.Payments[0].Amount {
			t.Errorf("%s: got %+v", name, o)
		}
	}
}

func TestATicketCSVCarriesAStructuredRequest(t *testing.T) {
	got, problems := all(imports.Tickets, "ID;From;Received at;Order;Reason;Lines;Body\nT-1;Ana <ANA@example.com>;2026-03-08 09:00;#7;Wrong item;1=2 3=1;\"Two\nlines\"\n")
	want := []ticket.Ticket{{ID: "T-1", From: "ana@example.com", ReceivedAt: time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC), Order: "#7", Body: "Two\nlines",
		Request: &quote.Request{Reason: policy.WrongItem, Lines: order.Units{"1": 2, "3": 1}}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%s)", got, problems)
	}
}
