package easypost

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/ticket"
)

type shipment struct {
	ID       string `json:"id"`
	Rates    []rate `json:"rates"`
	Selected rate   `json:"selected_rate"`
	Tracking string `json:"tracking_code"`
	Label    struct {
		URL string `json:"label_url"`
	} `json:"postage_label"`
	Tracker      tracker `json:"tracker"`
	RefundStatus string  `json:"refund_status"`
}

func (s shipment) bought() bool { return s.Label.URL != "" }

type rate struct {
	ID       string         `json:"id"`
	Carrier  string         `json:"carrier"`
	Price    money.Decimal  `json:"rate"`
	Currency money.Currency `json:"currency"`
}

// cheapest finds the lowest rate in a currency.
func (s shipment) cheapest(currency money.Currency) (best rate, price money.Amount) {
	for _, r := range s.Rates {
		amount, err := currency.Parse(r.Price)
		if r.Currency == currency && err == nil && (best.ID == "" || amount < price) {
			best, price = r, amount
		}
	}
	return best, price
}

type address struct {
	Name    string `json:"name"`
	Street1 string `json:"street1"`
	Street2 string `json:"street2,omitempty"`
	City    string `json:"city"`
	State   string `json:"state,omitempty"`
	Zip     string `json:"zip,omitempty"`
	Country string `json:"country"`
	Phone   string `json:"phone,omitempty"`
}

func addressOf(a postal.Address) address {
	return address{a.Name, a.Street, a.Street2, a.City, a.Region, a.Postcode, a.Country, a.Phone}
}

type newShipment struct {
	// To and From are those of the parcel that went to the customer. For a return, EasyPost swaps them itself.
	To       address `json:"to_address"`
	From     address `json:"from_address"`
	IsReturn bool    `json:"is_return"`
	Parcel   struct {
		Ounces float64 `json:"weight"`
	} `json:"parcel"`
	Reference string `json:"reference"`
}

// create makes a shipment and gets its rates. That costs nothing, so doing it twice is harmless.
func (c *carrier) create(ctx context.Context, route ticket.LabelRoute, reference string) (shipment, error) {
	s := newShipment{To: addressOf(route.Customer), From: addressOf(route.Shop), IsReturn: true, Reference: reference}
	s.Parcel.Ounces = c.ounces
	body, err := json.Marshal(map[string]newShipment{"shipment": s})
	if err != nil {
		return shipment{}, err
	}
	return call[shipment](ctx, c, http.MethodPost, "/shipments", body)
}

func (c *carrier) get(ctx context.Context, id string) (shipment, error) {
	return call[shipment](ctx, c, http.MethodGet, "/shipments/"+url.PathEscape(id), nil)
}

// buy is refused for a shipment that has a label already.
func (c *carrier) buy(ctx context.Context, id string, r rate) (shipment, error) {
	body, err := json.Marshal(map[string]map[string]string{"rate": {"id": r.ID}})
	if err != nil {
		return shipment{}, err
	}
	return call[shipment](ctx, c, http.MethodPost, "/shipments/"+url.PathEscape(id)+"/buy", body)
}

func (c *carrier) refund(ctx context.Context, id string) (shipment, error) {
	return call[shipment](ctx, c, http.MethodPost, "/shipments/"+url.PathEscape(id)+"/refund", nil)
}
