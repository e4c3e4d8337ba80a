// Package api answers programs, in JSON. Like handlers, it reads through db/read and writes through runtime.
package api

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// MaxBody is the most bytes in a request.
const MaxBody = 32 << 20

// Error is the body of every refusal.
type Error struct {
	Code    fault.Code `json:"error"`
	Message string     `json:"message"`
}

// ErrorOf says what a program may be told about err.
func ErrorOf(err error) Error { return Error{fault.CodeOf(err), fault.Message(err)} }

func decode[T any](r *handlers.Request) (value T, err error) {
	body, err := io.ReadAll(r.Request().Body)
	if err == nil {
		err = imports.Decode(body, &value)
	}
	return value, err
}

// Accepted says what became of a list of orders or tickets.
// With any rejected the status is 422, and the rest are stored.
type Accepted struct {
	desk.Stored
	Rejected int               `json:"rejected"`
	Problems []imports.Problem `json:"problems,omitempty"`
}

// PostOrders stores orders.
func PostOrders(r *handlers.Request) error { return accept(r, imports.Orders, r.Desk().PutOrders) }

// PostProducts stores variants in the catalogue.
func PostProducts(r *handlers.Request) error {
	return accept(r, imports.Variants, r.Desk().PutVariants)
}

// PostTickets stores tickets and replies, and starts their investigation.
func PostTickets(r *handlers.Request) error {
	return accept(r, imports.Tickets, func(ctx context.Context, tickets []ticket.Ticket) (desk.Stored, error) {
		return r.Grouped.Submit(ctx, r.Desk(), tickets)
	})
}

func accept[T any](
	r *handlers.Request,
	read func(imports.File, func([]T) error) (imports.Report, error),
	store func(context.Context, []T) (desk.Stored, error),
) error {
	body := bufio.NewReader(r.Request().Body)
	// A short body returns all its bytes here. If reading fails, the decoder below reports it.
	head, _ := body.Peek(body.Size())
	if !bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n\ufeff"), []byte("[")) {
		return fault.Invalid.Errorf("The body must be a JSON array.")
	}
	var answer Accepted
	report, err := read(imports.File{Reader: body}, func(batch []T) error { return answer.Add(store(r.Ctx(), batch)) })
	if err != nil {
		return err
	}
	answer.Rejected = report.Rejected
	answer.Problems = report.Problems
	if report.Rejected > 0 {
		return r.JSON(http.StatusUnprocessableEntity, answer)
	}
	return r.JSON(http.StatusOK, answer)
}

// GetOrderLink makes a link that opens an order on the returns page.
func GetOrderLink(r *handlers.Request) error {
	link, err := r.Desk().OrderLink(r.Ctx(), r.Part("id"))
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, link)
}
