package handlers

import (
	"net/url"
	"reflect"
	"testing"

	"github.com/refundry/refundry/domain/fault"
)

type sampleForm struct {
	Name   string   `form:"name"`
	Roles  []string `form:"role"`
	Days   int      `form:"days"`
	Within *int     `form:"within"`
	Ticked bool     `form:"ticked"`
	Secret string
}

func TestAFormFillsOnlyTaggedFieldsAndTakesNoIndex(t *testing.T) {
	for query, want := range map[string]sampleForm{
		"a.name=+Ada+&a.role=x&a.role=y&b.days=3": {Name: "Ada", Roles: []string{"x", "y"}},
		"a.days=&a.within=&a.ticked=":             {},
		"a.days=7&a.within=0&a.ticked=anything":   {Days: 7, Within: new(0), Ticked: true},
		"a.Secret=x":                              {},
		"a.role[9000]=x&a.role]=y":                {},
	} {
		sent, err := url.ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		var got sampleForm
		if err := decode(sent, "a.", &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v and %v, want %+v", query, got, err, want)
		}
	}
}

func TestANumberThatCannotBeReadIsRefusedInWords(t *testing.T) {
	err := decode(url.Values{"days": {"-1"}, "within": {"soon"}}, "", new(sampleForm))
	if fault.CodeOf(err) != fault.Invalid || fault.Message(err) != `"-1" is not a whole number.` {
		t.Errorf("got %v", err)
	}
}
