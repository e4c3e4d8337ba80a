package notice_test

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
)

func TestNoBuiltInNoticePromisesMoneyBeforeTheProviderHasIt(t *testing.T) {
	for _, language := range notice.Languages() {
		for _, spec := range notice.Specs {
			template := notice.Templates{}.Find(spec.Kind, language)
			if hint := template.Hint(); hint != "" {
				t.Errorf("%s in %s says %q", spec.Kind, language, hint)
			}
			statement := notice.Writer{}.Preview(template).Money
			if spec.Kind == notice.Refunded && notice.Promise(statement) == "" {
				t.Errorf("the confirmation in %s is not recognised as one", language)
			}
		}
	}
}

func TestAmountsAndDatesAreWrittenAsEachLanguageDoes(t *testing.T) {
	facts := notice.Facts{
		Order:  order.Order{Number: "#7", Currency: "EUR", Customer: order.Customer{Name: "{amount}"}},
		Record: []notice.Entry{{Amount: 123450, Status: order.Succeeded, At: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)}},
	}
	for language, want := range map[notice.Language]string{
		"en": "1,234.50 EUR on 4 March 2026", "es-MX": "1.234,50 EUR el 04/03/2026", "zh": "2026年3月4日退款 1,234.50 EUR", "xx": "1,234.50 EUR on",
	} {
		facts.Language = language
		if text := (notice.Writer{}).Write(notice.Status, facts); !strings.Contains(text, want) || !strings.Contains(text, "{amount}") {
			t.Errorf("%s lacks %q, or took the customer's name for a field:\n%s", language, want, text)
		}
	}
}
