package order_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// rowsOf numbers lines by their rows, as a table does. Each is "SKU,title,price".
func rowsOf(rows ...string) order.Order {
	var o order.Order
	for i, row := range rows {
		cells := strings.Split(row, ",")
		price, _ := strconv.Atoi(cells[2])
		o.Lines = append(o.Lines, order.Line{
			ID: order.LineID(strconv.Itoa(i + 1)), SKU: cells[0], Title: cells[1], Quantity: 1, UnitPrice: money.Amount(price),
		})
	}
	return o
}

func TestALineKeepsItsIDWhenItIsRenamedAndMoved(t *testing.T) {
	for name, c := range map[string]struct {
		exports []order.Order
		// first is the title that line 1 has in the end, or "" if no line may have that id.
		first string
	}{
		"by its SKU": {[]order.Order{
			rowsOf("A,Lamp,20", "B,Scarf,20"), rowsOf("B,Scarf,20", "A,Light,20"),
		}, "Light"},
		"by its SKU, with every line renamed": {[]order.Order{
			rowsOf("A,Lamp,20", "B,Scarf,20"), rowsOf("B,Shawl,20", "A,Light,20"),
		}, "Light"},
		"by its name, under a new SKU": {[]order.Order{
			rowsOf("A,Lamp,20", "B,Scarf,20"), rowsOf("D,Scarf,20", "C,Lamp,20"),
		}, "Lamp"},
		"by its price, among lines of one SKU": {[]order.Order{
			rowsOf("A,Lamp,20", "A,Lamp,30"), rowsOf("A,Dear,30", "A,Cheap,20"),
		}, "Cheap"},
		"as the only one that is left": {[]order.Order{
			rowsOf(",Lamp,20", ",Scarf,20"), rowsOf(",Scarf,20", ",Light,20"),
		}, "Light"},
		"not if it could be either": {[]order.Order{
			rowsOf(",Lamp,20", ",Scarf,20"), rowsOf(",Shawl,20", ",Light,20"),
		}, ""},
		"nor after a second change": {[]order.Order{
			rowsOf(",Lamp,20", ",Scarf,20"), rowsOf(",Shawl,20", ",Light,20"), rowsOf(",Schal,20", ",Lampe,20"),
		}, ""},
		"not for other goods in its row": {[]order.Order{
			rowsOf("A,Lamp,20", "B,Scarf,20"), rowsOf("C,Kettle,20", "B,Scarf,20"),
		}, ""},
		"nor for goods that are added once it is gone": {[]order.Order{
			rowsOf("A,Lamp,20", "B,Scarf,20"), rowsOf("B,Scarf,20"), rowsOf("C,Kettle,20", "B,Scarf,20"),
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			o := order.Latest(c.exports)[0]
			if line, _ := o.Line("1"); line.Title != c.first {
				t.Errorf("line 1 is %q, want %q: %+v", line.Title, c.first, o.Lines)
			}
		})
	}
}

func TestALineIsKnownByTheIDThatItsSourceGivesIt(t *testing.T) {
	old, fresh := rowsOf(",Lamp,20", ",Scarf,20"), rowsOf(",Shawl,20", ",Light,20")
	old.Lines[0].SourceID, old.Lines[1].SourceID = "a", "b"
	fresh.Lines[0].SourceID, fresh.Lines[1].SourceID = "b", "a"
	if line, _ := order.Reimport(old, fresh).Line("1"); line.Title != "Light" {
		t.Errorf("by a store's id, line 1 is %q", line.Title)
	}

	old, fresh = rowsOf(",Lamp,20", ",Scarf,20"), rowsOf(",Shawl,20", ",Light,20")
	old.Lines[0].ID, old.Lines[1].ID = "a", "b"
	fresh.Lines[0].ID, fresh.Lines[1].ID = "b", "a"
	if line, _ := order.Reimport(old, fresh).Line("a"); line.Title != "Light" {
		t.Errorf("by a file's own id, line a is %q", line.Title)
	}
}
