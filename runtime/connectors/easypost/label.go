package easypost

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

// Does implements effect.Doer.
func (*carrier) Does(step effect.Step) bool { return step.BuysLabel() }

// KeyLife implements effect.Doer. EasyPost has no idempotency key, but sells only one label for a shipment.
func (*carrier) KeyLife(effect.Step) time.Duration { return effect.Forever }

// Do implements effect.Doer. It first makes a shipment, and buys only once that shipment's id is stored.
func (c *carrier) Do(ctx context.Context, step effect.Step) (effect.Receipt, error) {
	if step.Reference != "" {
		return c.purchase(ctx, step)
	}
	s, err := c.create(ctx, *step.Personal.Route, step.Key)
	if refused, ok := errors.AsType[refusal](err); ok {
		return effect.Failed(words.Of("easypost.not_rated", words.Args{"status": words.Number(refused.status)})), nil
	}
	if err != nil {
		return effect.Receipt{}, effect.NotSent(err) // a shipment that nobody knows of is never bought
	}
	if _, problem := chooseRate(s, step); !problem.IsZero() {
		return effect.Failed(problem), nil
	}
	return effect.Receipt{Reference: s.ID, Status: order.Pending}, nil
}

// chooseRate takes the lowest rate, if that is within what was approved.
func chooseRate(s shipment, step effect.Step) (_ rate, problem words.Text) {
	best, price := s.cheapest(step.Currency)
	switch {
	case best.ID == "":
		return best, words.Of("easypost.no_rate", words.Args{"currency": words.Plain(step.Currency)})
	case price > step.Amount:
		return best, words.Of("easypost.too_dear", words.Args{"price": words.Money(step.Currency, price)})
	}
	return best, words.Text{}
}

func (c *carrier) purchase(ctx context.Context, step effect.Step) (effect.Receipt, error) {
	s, err := c.get(ctx, step.Reference)
	if err != nil {
		return effect.Receipt{}, err
	}
	best, problem := chooseRate(s, step)
	if !problem.IsZero() {
		return effect.Failed(problem), nil
	}
	s, err = c.buy(ctx, s.ID, best)
	if refused, ok := errors.AsType[refusal](err); ok {
		// An earlier attempt may have bought it just now.
		if receipt, found, err := c.Find(ctx, step); found || err != nil {
			return receipt, err
		}
		return effect.Failed(words.Of("easypost.not_sold", words.Args{"status": words.Number(refused.status)})), nil
	}
	if err != nil {
		return effect.Receipt{}, err
	}
	return c.receipt(ctx, s)
}

// Find implements effect.Doer.
func (c *carrier) Find(ctx context.Context, step effect.Step) (_ effect.Receipt, found bool, _ error) {
	if step.Reference == "" {
		return effect.Receipt{}, false, nil
	}
	s, err := c.get(ctx, step.Reference)
	if err != nil || !s.bought() {
		return effect.Receipt{}, false, err
	}
	receipt, err := c.receipt(ctx, s)
	return receipt, true, err
}

// receipt fetches a bought label's file, so that the customer's link is the only way to it.
func (c *carrier) receipt(ctx context.Context, s shipment) (effect.Receipt, error) {
	price, err := s.Selected.Currency.Parse(s.Selected.Price)
	if err != nil || !s.bought() {
		return effect.Receipt{}, errors.New("EasyPost's answer has no label, or no price for it")
	}
	download := connectors.Call{Method: http.MethodGet, URL: s.Label.URL, Limit: ticket.MaxAttachment}
	file, err := download.Send(ctx, c.env.HTTP)
	if err != nil {
		return effect.Receipt{}, fmt.Errorf("fetch the label: %w", err)
	}
	if !file.OK() || len(file.Body) == 0 {
		return effect.Receipt{}, fmt.Errorf("fetch the label: the answer was %d", file.Status)
	}
	label := ticket.Label{
		Carrier: s.Selected.Carrier, Tracking: s.Tracking, Shipment: s.ID, Price: price, Currency: s.Selected.Currency,
	}
	bought := &ticket.Purchase{Label: label, File: ticket.Attachment{Name: "return-label.png", Content: file.Body}}
	return effect.Receipt{Reference: s.ID, Status: order.Succeeded, Bought: bought}, nil
}

// Void implements effect.Voider.
func (c *carrier) Void(ctx context.Context, id string) (ticket.VoidOutcome, error) {
	s, err := c.get(ctx, id)
	if err == nil && (!s.bought() || s.Tracker.stage() != "") {
		return ticket.NotVoided, nil
	}
	if err == nil && (s.RefundStatus == "" || s.RefundStatus == "rejected") {
		s, err = c.refund(ctx, id)
	}
	_, refused := errors.AsType[refusal](err)
	switch {
	case refused, s.RefundStatus == "rejected":
		return ticket.VoidRefused, nil
	case err != nil:
		return ticket.NotVoided, err
	}
	// It is submitted or refunded, or its carrier bills only what it scans.
	return ticket.LabelVoid, nil
}
