package mcp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/readers/model"
)

var tools = model.OutsideTools()

// A call is given the ticket that its arguments name.
type call func(context.Context, ticket.ID, *sdk.CallToolParamsRaw) (string, error)

func (s *session) addTools(server *sdk.Server) {
	for _, tool := range tools {
		answer := s.read
		if tool.Effect == gate.Draft {
			answer = s.draft
		}
		server.AddTool(&sdk.Tool{
			Name:        tool.WireName,
			Description: tool.Does + ".",
			InputSchema: &tool.Parameters,
			Annotations: &sdk.ToolAnnotations{
				ReadOnlyHint:    tool.Effect == gate.Read,
				DestructiveHint: new(false),
				OpenWorldHint:   new(false),
			},
		}, s.handle(answer))
	}
	// A tool that is not offered meets the gate too, so that a try at paying is traced and opens an incident.
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			asked, ok := request.(*sdk.CallToolRequest)
			if ok && asked.Params != nil && ticketOf(asked.Params) != "" &&
				!slices.ContainsFunc(tools, func(tool model.Tool) bool { return tool.WireName == asked.Params.Name }) {
				return s.handle(s.read)(ctx, asked)
			}
			return next(ctx, method, request)
		}
	})
}

func ticketOf(params *sdk.CallToolParamsRaw) ticket.ID {
	var arguments struct{ Ticket string }
	if json.Unmarshal(params.Arguments, &arguments) != nil {
		return ""
	}
	return storable(arguments.Ticket)
}

// storable is an id without the bytes that the database refuses, and that no ticket's id has.
func storable(id string) ticket.ID {
	return ticket.ID(strings.ReplaceAll(strings.ToValidUTF8(id, "\uFFFD"), "\x00", "\uFFFD"))
}

// handle gives a refusal to the agent as the tool's result, where its model can read it.
func (s *session) handle(answer call) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		text, err := "", fault.Invalid.Errorf("Every tool needs the ticket's id, as text.")
		if id := ticketOf(request.Params); id != "" {
			text, err = answer(ctx, id, request.Params)
		}
		if err != nil {
			text = s.told(err)
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: err != nil}, nil
	}
}

func (s *session) read(ctx context.Context, id ticket.ID, params *sdk.CallToolParamsRaw) (text string, err error) {
	err = s.desk.Look(ctx, id, func(_ *ticket.Record, tools agent.Tools) (err error) {
		text, err = model.Use(tools, params.Name, params.Arguments)
		return err
	})
	return text, err
}

// verdict leaves out the notice and the tenders, which name the customer and the payments.
type verdict struct {
	Accepted   bool             `json:"accepted"`
	Problems   []string         `json:"problems,omitempty"`
	RoundsLeft int              `json:"rounds_left"`
	StopReason agent.StopReason `json:"stop_reason,omitempty"`
	Why        ticket.Why       `json:"why,omitempty"`
	Remedy     policy.Remedy    `json:"remedy,omitempty"`
	Amount     *money.Decimal   `json:"amount,omitempty"`
	Credit     *money.Decimal   `json:"credit,omitempty"`
	Sends      []agent.Send     `json:"sends,omitempty"`
	Currency   money.Currency   `json:"currency,omitempty"`
	WaitsFor   []policy.Wait    `json:"waits_for,omitempty"`
}

func (s *session) draft(ctx context.Context, id ticket.ID, params *sdk.CallToolParamsRaw) (string, error) {
	claim, err := model.ReadClaim(params.Arguments)
	if err != nil {
		return "", err
	}
	tried, err := s.desk.DraftOutside(ctx, id, claim)
	if err != nil {
		return "", err
	}
	v := verdict{Accepted: len(tried.Problems) == 0, Problems: tried.Problems, RoundsLeft: tried.RoundsLeft}
	if line := tried.Line(id); v.Accepted {
		v.StopReason = line.StopReason
		v.Why = line.Why
		v.Remedy = line.Remedy
		v.Amount = line.Amount
		v.Credit = line.Credit
		v.Sends = line.Sends
		v.Currency = line.Currency
		v.WaitsFor = line.WaitsFor
	}
	text, err := json.Marshal(v)
	return string(text), err
}
