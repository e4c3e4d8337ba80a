package notice_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/notice"
)

func TestAnUpgradeKeepsEverySentenceThatGivesNoAmount(t *testing.T) {
	const tail = "\n\n{policy} {not_refunded}\n"
	for _, c := range []struct {
		language      notice.Language
		stored, want  string
		keepsApproval bool
	}{
		{"en", "Post us {returns}.  Thanks!", "Post us {returns}.  Thanks!", true},
		{"en", "Post us {returns}. {fees} Thanks!", "Post us {returns}. Thanks!", true},
		{"en", "Post us {returns}. {fees}\n\nThanks!", "Post us {returns}.\n\nThanks!", true},
		{
			"en", "{greeting} Post us {returns}. Your refund of {amount} has been sent. Keep the receipt.",
			"{greeting} Post us {returns}.\n\n{money}\n\nKeep the receipt.", false,
		},
		{
			"es", "Envíenos {returns}. ¡Le enviamos {amount} en aprox. 5 días! Gracias. Son {amount}.",
			"Envíenos {returns}.\n\n{money}\n\nGracias.", false,
		},
		{"zh", "请寄回{returns}。您的 {amount} 退款已汇出。谢谢！", "请寄回{returns}。\n\n{money}\n\n谢谢！", false},
		{"en", "Goods: {returns}\nRefund: {amount}\nThanks", "Goods: {returns}\n\n{money}\n\nThanks", false},
		{"en", "1) Post {returns}\n2) Get {amount}\n3) Smile", "1) Post {returns}\n\n{money}\n\n3) Smile", false},
		{"en", "Post us {returns}. Your refund of\n{amount} has\nbeen sent.", "Post us {returns}.\n\n{money}", false},
		{"en", "Post us {returns}. The label costs 5 dollars.", "Post us {returns}.\n\n{money}", false},
		{
			"en", "Post us {returns}, for {amount} {address}",
			"Please send back {returns} from order {order}, with the order number in the parcel.\n\n{money}\n\n{address}",
			false,
		},
	} {
		stored := notice.Template{Kind: notice.Return, Language: c.language, Text: c.stored + tail, ApprovedBy: "usr_1"}
		got := stored.Upgraded()
		if got.Text != c.want+tail || (got.ApprovedBy != "") != c.keepsApproval {
			t.Errorf("%q became %q, approved by %q", c.stored, strings.TrimSuffix(got.Text, tail), got.ApprovedBy)
		}
		if err := got.Check(); err != nil {
			t.Errorf("%q cannot be saved: %v", got.Text, err)
		}
	}
}

// The stored texts are the built-in ones of the first release, which a lead could approve in advance as they stood.
func TestABuiltInTextThatWasApprovedInAdvanceBecomesTodaysAndStaysApproved(t *testing.T) {
	const tail = "{fees}\n\n{address}\n\n{not_refunded}\n\n{policy}\n\n{shop}\n"
	for _, stored := range []notice.Template{
		{Kind: notice.Return, Language: "en", Text: "{greeting}\n\nPlease send back {returns} from order {order}, " +
			"with the order number in the parcel. When it arrives we can review your request for {amount}. " + tail},
		{Kind: notice.Return, Language: "es", Text: "{greeting}\n\nPor favor, envíenos {returns} del pedido {order}, " +
			"con el número de pedido dentro del paquete. Cuando llegue podremos revisar su solicitud de {amount}. " + tail},
		{Kind: notice.Return, Language: "zh", Text: "{greeting}\n\n请寄回订单 {order} 中的 {returns}，并在包裹内附上订单号。" +
			"收到退货后，我们再审核您的 {amount} 退款申请。" + tail},
		{Kind: notice.Status, Language: "en", Text: "{greeting}\n\n" +
			"Here is where order {order} stands. {status}\n\n{shop}\n"},
	} {
		stored.ApprovedBy = "usr_1"
		if got := stored.Upgraded(); got.Edited() || got.ApprovedBy != "usr_1" {
			t.Errorf("%s in %s became %q, approved by %q", stored.Kind, stored.Language, got.Text, got.ApprovedBy)
		}
	}
}
