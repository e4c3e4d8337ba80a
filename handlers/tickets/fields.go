package tickets

import (
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/handlers"
)

// typedUnits reads the fields named prefix.LINE, leaving out zeros.
func typedUnits(r *handlers.Request, prefix string) (order.Units, error) {
	units := order.Units{}
	for line, text := range r.Form.Under(prefix) {
		n, err := handlers.WholeNumber(text)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			units[order.LineID(line)] = n
		}
	}
	return units, nil
}

// typedAmount reads a field in the currency of an order.
func typedAmount(r *handlers.Request, name string, orderID order.ID) (money.Amount, error) {
	if r.Form.Text(name) == "" {
		return 0, nil
	}
	currency, err := currencyOf(r, orderID)
	if err != nil {
		return 0, err
	}
	return currency.ParseTyped(r.Form.Text(name))
}

func currencyOf(r *handlers.Request, id order.ID) (money.Currency, error) {
	return handlers.Read(r, func(tx *db.Tx) (money.Currency, error) {
		orders, err := tx.Orders.Load(db.ForReading, []order.ID{id})
		if err != nil {
			return "", err
		}
		if orders[id] == nil {
			return "", fault.Invalid.Errorf("Choose an order.")
		}
		return orders[id].Snapshot.Currency, nil
	})
}

// typedDay reads a date as noon in the zone of the shop's policy, in which windows are counted. An empty field is zero.
func typedDay(r *handlers.Request, name string) (time.Time, error) {
	if r.Form.Text(name) == "" {
		return time.Time{}, nil
	}
	return handlers.Read(r, func(tx *db.Tx) (time.Time, error) {
		policy, err := tx.Policies.Get(tx.Tenant.Policy)
		if err != nil {
			return time.Time{}, err
		}
		noon, err := time.ParseInLocation("2006-01-02 15", r.Form.Text(name)+" 12", policy.TimeZone.Location())
		if err != nil {
			return noon, fault.Invalid.Errorf("%q is not a date written like 2026-03-08.", r.Form.Text(name))
		}
		return noon.UTC(), nil
	})
}

// TypedRoute reads where a refund was paid.
func TypedRoute(r *handlers.Request) order.Route { return order.Route(r.Form.Text("route")) }

// TypedPurpose reads what a refund that was made elsewhere was for.
func TypedPurpose(r *handlers.Request) (order.Purpose, error) {
	orderID := order.ID(r.Form.Text("order"))
	purpose := order.Purpose{Goodwill: r.Form.Ticked("goodwill"), Overcharge: r.Form.Ticked("overcharge")}
	purpose.Kind = order.RefundKind(r.Form.Text("kind"))
	var err error
	purpose.Lines, err = typedUnits(r, "units")
	if err != nil {
		return purpose, err
	}
	purpose.Shipping, err = typedAmount(r, "shipping", orderID)
	if err != nil {
		return purpose, err
	}
	for _, charge := range order.Charges {
		amount, err := typedAmount(r, string(charge), orderID)
		if err != nil {
			return purpose, err
		}
		purpose.SetCharge(charge, amount)
	}
	return purpose, nil
}
