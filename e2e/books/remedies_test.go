package books

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/books"
)

func TestTheBooksKeepCreditBonusAndGoodsApartFromCash(t *testing.T) {
	t.Parallel()
	shop := shoptest.NewUnder(t, shoptest.RemedyPolicy)
	s := bookShop{shop, books.Books{DB: shop.DB, By: shop.Finance.By}}
	s.Import(shoptest.Lamps(shoptest.Delivered, `"payments": [{"id": "pay_1", "method": "card", "status": "captured", "amount": "181.00"}],
		"lines": [{"id": "1", "title": "Lamp", "quantity": 2, "unit_price": "60.00", "tax": "12.00"},
			{"id": "2", "title": "Scarf", "quantity": 1, "unit_price": "40.00", "tax": "4.00"}]`))
	s.Ask("T-1", `{"items": [
		{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "store_credit"},
		{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "replacement"},
		{"line": "2", "quantity": 1, "reason": "damaged", "remedy": "partial_refund", "percent": 25}]}`).
		Approve().Give(gate.IssueRefund, "RF-1").Give(gate.IssueCredit, "CR-1").Give(gate.SendGoods, "1Z-1")
	s.tickTo("2026-04-02T00:00:00Z")
	s.close("2026-03")
	s.exports("2026-03", "record net tax bonus amount reference",
		"refund 10.00 1.00 0.00 11.00 RF-1", "store_credit 60.00 6.00 6.60 72.60 CR-1", "goods 60.00 6.00 0.00 66.00 ")
	if file := string(s.export("2026-03", sheet.CSV)); !strings.Contains(file, "total,paid,USD,1,10.00,1.00,") {
		t.Errorf("the cash is not totalled by itself:\n%s", file)
	}
}
