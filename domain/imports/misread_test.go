package imports_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// told reads orders, and says of each what was paid, refunded and shipped, and then what was wrong.
func told(text string, choice imports.Spelling) (said string) {
	var orders []order.Order
	report, err := imports.Orders(imports.File{Reader: strings.NewReader(text), Zone: time.UTC, Spelling: choice}, imports.Keep(&orders))
	for _, o := range orders {
		said += fmt.Sprintf("%s paid %d", o.ID, o.Total())
		for _, r := range o.Refunds {
			said += fmt.Sprintf(", refunded %d", r.Amount)
		}
		for _, s := range o.Shipments {
			said += fmt.Sprintf(", %s %v %s", s.Status, s.Lines.Lines(), s.ShippedAt.Format("2 Jan 2006 15:04"))
		}
		said += ". "
	}
	return fmt.Sprint(said, report.Problems, err)
}

type reading struct {
	text   string
	choice imports.Spelling
	want   string
}

func expect(t *testing.T, readings map[string]reading) {
	t.Helper()
	for name, c := range readings {
		if got := told(c.text, c.choice); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.300q, want %q", name, got, c.want)
		}
	}
}

func TestWhatAnyRowSaysOfItsWholeOrderCounts(t *testing.T) {
	const lamp = ownHeader + "1;a@example.com;EUR;paid;0;Lamp;1;60;100;\n"
	expect(t, map[string]reading{
		"a refund on the second row": {text: lamp + "1;a@example.com;EUR;paid;40;Pan;1;40;100;\n", want: "1 paid 10000, refunded 4000."},
		"two refunds":                {text: strings.Replace(lamp, ";0;", ";60;", 1) + "1;;;;40;Pan;1;40;;\n", want: `line 3 (1): refunded: the order's rows differ, "60" and "40"`},
		"a status of its own":        {text: lamp + "1;a@example.com;EUR;refunded;;Pan;1;40;100;\n", want: "payment_status: the order's rows differ"},
		"another customer":           {text: lamp + ";b@example.com;EUR;paid;;Pan;1;40;;\n", want: "email: the order's rows differ"},
		"another currency":           {text: lamp + "1;;USD;;;Pan;1;40;;\n", want: "currency: the order's rows differ"},
		"the same, spelt otherwise":  {text: lamp + "1;A@example.com;eur;Paid;;Pan;1;40;100,00;\n", want: "1 paid 10000. []"},
		"a line left behind": {
			text: ownHeader + "1;a@example.com;EUR;paid;;Lamp;1;60;110;2026-04-03\n1;;;;;Pan;1;40;;2026-04-03\n1;;;;;Pen;1;10;;\n",
			want: "shipped [1 2] 3 Apr",
		},
	})
}

func TestTheDecimalMarkCountsInEveryCurrency(t *testing.T) {
	in := func(currency, rows string) string { return ownHeader + strings.ReplaceAll(rows, "EUR", currency) }
	expect(t, map[string]reading{
		"yen, grouped":           {text: in("JPY", sofa("1", "500.000", "")), want: "1 paid 500000."},
		"yen, by choice":         {in("JPY", sofa("1", "500.000", "")), imports.Spelling{Decimals: money.Point}, "1 paid 500."},
		"yen, by the file":       {text: in("JPY", sofa("1", "500.000", "")+sofa("2", "1200.000", "")), want: "1 paid 500. 2 paid 1200."},
		"yen, beside euros":      {text: in("JPY", sofa("1", "1,250", "")) + sofa("2", "9.50", ""), want: "1 paid 1250."},
		"dinars":                 {text: in("KWD", sofa("1", "1.250", "")), want: "1 paid 1250."},
		"dinars, by choice":      {in("KWD", sofa("1", "1.250", "")), imports.Spelling{Decimals: money.Comma}, "1 paid 1250000."},
		"by grouping":            {text: in("EUR", sofa("1", "1.250", "")+sofa("2", "1.000.000", "")), want: "1 paid 125000."},
		"an accountant's zero":   {text: ownHeader + "1;a@example.com;EUR;paid; € -   ;Lamp;1;60;60;\n", want: "1 paid 6000. []"},
		"a minus after the sign": {text: ownHeader + "1;a@example.com;EUR;paid;€ -5,00;Lamp;1;60;60;\n", want: "refunded 500."},
		"a range":                {text: ownHeader + "1;a@example.com;EUR;paid;5-10;Lamp;1;60;60;\n", want: "not an amount"},
	})
}

func TestADateIsTheOneThatItsFileMeans(t *testing.T) {
	on := func(days ...string) (text string) {
		for i, day := range days {
			text += sofa(fmt.Sprint(i+1), "5", day)
		}
		return ownHeader + text
	}
	book := func(days ...any) string {
		rows := [][]any{{"order", "email", "currency", "payment_status", "refunded", "title", "quantity", "unit_price", "total", "shipped_at"}}
		for i, day := range days {
			rows = append(rows, []any{i + 1, "a@example.com", "EUR", "paid", 0, "Sofa", 1, 5, 5, day})
		}
		return workbook(t, false, rows)
	}
	const march4, april25 = 46085, 46137
	expect(t, map[string]reading{
		"dots":                      {text: on("04.03.2026"), want: "4 Mar 2026"},
		"dots, as the file shows":   {text: on("04.03.2026", "04.25.2026"), want: "3 Apr 2026"},
		"dots, as chosen":           {on("04.03.2026"), imports.Spelling{Dates: imports.MonthFirst}, "3 Apr 2026"},
		"dots beside slashes":       {text: on("04.03.2026", "04/25/2026"), want: "4 Mar 2026"},
		"the year first":            {text: on("26/04/03"), want: "write the year in full"},
		"the year first, elsewhere": {text: on("26/04/25", "26/04/03"), want: `line 2 (1): shipped_at: "26/04/25" may begin with its year`},
		"the year last":             {text: on("26/04/25"), want: "26 Apr 2025"},
		"a serial":                  {text: on("46115"), want: "3 Apr 2026 12:00"},
		"a serial with its time":    {text: on("46115,375"), want: "3 Apr 2026 09:00"},
		"a number":                  {text: on("10115"), want: "is not a time"},
		"a slip in the year":        {text: on("0226-04-03"), want: "is not a time"},
		"an hour's offset":          {text: on("2026-04-03 9:00 a.m. GMT+2"), want: "3 Apr 2026 07:00"},
		"half converted":            {text: book(march4, "25/04/2026"), want: "may have swapped"},
		"converted, and one typed":  {text: book(march4, april25, "25/04/2026"), want: "4 Mar 2026"},
	})
	for _, none := range []string{"1970-01-01T00:00:00Z", "01/01/1900", "0000-00-00 00:00:00", "9999-12-31", "NULL", "NaT", "n/a", "-"} {
		expect(t, map[string]reading{none: {text: on(none), want: "1 paid 500. []"}})
	}
}

func TestAPlaceholderIsNotAnID(t *testing.T) {
	tracked := func(number string) string {
		return strings.Replace(ownHeader, "\n", ";tracking\n", 1) + strings.Replace(sofa("1", "5", ""), "\n", ";"+number+"\n", 1)
	}
	expect(t, map[string]reading{
		"no tracking number":    {text: tracked("N/A"), want: "1 paid 500. []"},
		"a word, not a time":    {text: tracked("NAT"), want: "shipped [1]"},
		"a failed look-up":      {text: ownHeader + sofa("#REF!", "5", ""), want: "a spreadsheet's error"},
		"kept as text":          {text: ownHeader + sofa("'0012", "5", "") + sofa(`"=""0013"""`, "5", ""), want: "0012 paid 500. 0013 paid 500."},
		"written as a fraction": {text: ownHeader + sofa("1001.0", "5", ""), want: "1001 paid 500."},
	})
}

func TestNoRowIsReadUnderTheWrongHeadings(t *testing.T) {
	swapped := strings.NewReplacer("refunded", "total", "total", "refunded").Replace(ownHeader)
	sheet := func(extra any) [][]any {
		return [][]any{{"Acme"}, {"order", "email", "currency", "payment_status", "refunded", "title", "quantity", "unit_price", "total", "shipped_at", extra}}
	}
	const late = "order;email;currency;payment_status;title;quantity;unit_price;total;shipped_at;refunded\n1;a@example.com;EUR;paid;Sofa;1;5;5;;0\n"
	expect(t, map[string]reading{
		"two exports joined":    {text: ownHeader + sofa("1", "5", "") + "\ufeff" + strings.ToUpper(ownHeader) + sofa("2", "5", ""), want: "2 paid 500. []"},
		"with other columns":    {text: ownHeader + sofa("1", "5", "") + swapped + sofa("2", "5", ""), want: "[] line 3 begins a table with other columns"},
		"two sheets of orders":  {text: workbook(t, false, sheet("Note"), sheet("Remark")), want: `the sheets "Sheet1" and "Sheet2"`},
		"a cover with a title":  {text: workbook(t, false, sheet("")[:1], sheet("")), want: "[] <nil>"},
		"a rate beside its sum": {text: strings.Replace(ownHeader, "\n", ";Tax %;Tax\n", 1) + "1;a@example.com;EUR;paid;;Sofa;1;100;119;;19 %;19\n", want: "1 paid 11900."},
		"cut short":             {text: late + "2;a@example.com;EUR;paid;Sofa;1;5;5", want: "line 3 (2): the file ends in the middle of this row"},
		"with no last line end": {text: strings.TrimSpace(late), want: "1 paid 500. []"},
	})
}

func TestABalanceThatIsOutstandingWasNotCapturedWhateverTheStatusSays(t *testing.T) {
	for cells, want := range map[string]money.Amount{
		"paid;0;0": 10000, "paid;0;30": 7000, "paid;0;-30": 10000, "partially_refunded;30;30": 10000, "partially_refunded;10;30": 8000,
		"paid;0;100": 0, "partially_paid;0;100": 0,
	} {
		text := "order;email;currency;title;quantity;unit_price;total;shipped_at;payment_status;refunded;outstanding\n1;a@example.com;EUR;Lamp;1;100;100;;" + cells
		var orders []order.Order
		report, err := imports.Orders(imports.File{Reader: strings.NewReader(text + "\n"), Zone: time.UTC}, imports.Keep(&orders))
		// With no payment its tickets go to a person. One of nothing would have them denied as refunded already.
		if err != nil || report.Rejected > 0 || orders[0].Balance().Captured != want || want == 0 && len(orders[0].Payments) > 0 {
			t.Errorf("%s: got %+v, %v, %v; want %d captured", cells, orders, report.Problems, err, want)
		}
	}
}
