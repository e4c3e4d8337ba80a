package approvals

import (
	"fmt"

	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/handlers"
)

// termsForm is the fields of a standing rule, apart from its budgets.
type termsForm struct {
	Policy   policy.Version    `form:"policy"`
	Clauses  []policy.ClauseID `form:"clause"`
	Remedies []policy.Remedy   `form:"remedy"`
	Until    calendar.Date     `form:"until"`
	Sample   int               `form:"sample"`
}

func typedTerms(r *handlers.Request) (auto.Terms, error) {
	budgets, err := typedBudgets(r)
	if err != nil {
		return auto.Terms{}, err
	}
	var form termsForm
	if err := r.Form.Decode(&form); err != nil {
		return auto.Terms{}, err
	}
	return auto.Terms{
		Policy:   form.Policy,
		Clauses:  form.Clauses,
		Remedies: form.Remedies,
		Until:    form.Until,
		Sample:   form.Sample,
		Budgets:  budgets,
	}, fault.Unless(len(form.Remedies) > 0, "Choose at least one remedy.")
}

// typedBudgets reads the fields named COLUMN.ROW. Each row has a currency, and three amounts in it.
func typedBudgets(r *handlers.Request) (map[money.Currency]auto.Budget, error) {
	budgets := map[money.Currency]auto.Budget{}
	for row := range auto.MaxRuleCurrencies {
		cell := func(column string) string { return r.Form.Text(fmt.Sprint(column, ".", row)) }
		if cell("currency")+cell("refund")+cell("customer")+cell("day") == "" {
			continue
		}
		currency, err := money.ParseCurrency(cell("currency"))
		if err != nil {
			return nil, err
		}
		if _, twice := budgets[currency]; twice {
			return nil, fault.Invalid.Errorf("%s is listed twice.", currency)
		}
		var budget auto.Budget
		if budget.Refund, err = currency.ParseTyped(cell("refund")); err != nil {
			return nil, err
		}
		if budget.Customer, err = currency.ParseTyped(cell("customer")); err != nil {
			return nil, err
		}
		if budget.Day, err = currency.ParseTyped(cell("day")); err != nil {
			return nil, err
		}
		budgets[currency] = budget
	}
	return budgets, nil
}
