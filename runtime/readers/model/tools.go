package model

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// arguments are those of every read tool together.
type arguments struct {
	Order order.ID `json:"order"`
	asked
}

type readTool struct {
	capability gate.Capability
	parameters string
	run        func(agent.Tools, arguments) (string, error)
}

const (
	takesNothing = `{"type": "object", "properties": {}}`
	takesOrder   = `{"type": "object", "properties": {"order": {"type": "string"}}, "required": ["order"]}`
)

var takesRequest = withLists(`{"type": "object", "required": ["order", "reason", "lines"], "properties": {
	"order": {"type": "string"},
	"reason": {"type": "string", "enum": [{{reason codes}}]},
	"has_goods": {"type": "boolean", "description": "Whether the customer says that they have the goods."},
	"lines": {"type": "array", "items": {"type": "object", "properties": {
		"line": {"type": "string"},
		"quantity": {"type": "integer"},
		"remedy": {"type": "string", "enum": [{{remedy codes}}], "description": "Left out, it is a refund."},
		"for": {"type": "string", "description": "The variant that an exchange is for."},
		"percent": {"type": "number", "description": "The customer's own figure for a partial refund."},
		"amount": {"type": "string", "description": "The same figure as an amount, in place of a percent."},
		"own_reason": {"type": "string", "enum": [{{reason codes}}], "description": "Where the line's differs."}
	}}}}}`)

var readTools = []readTool{
	{gate.LookupOrder, takesOrder, func(t agent.Tools, a arguments) (string, error) {
		order, err := t.Order(string(a.Order))
		if err != nil {
			return "", err
		}
		return encode(viewOrder(order)), nil
	}},
	{gate.PaymentSummary, takesOrder, func(t agent.Tools, a arguments) (string, error) {
		order, err := t.Order(string(a.Order))
		if err != nil {
			return "", err
		}
		balance, err := t.Payments(order.ID)
		money := order.Currency.Format
		return encode(map[string]string{
			"total":    money(order.Total()),
			"captured": money(balance.Captured),
			"refunded": money(balance.Refunded),
		}), err
	}},
	{gate.RetrievePolicy, takesNothing, func(t agent.Tools, _ arguments) (string, error) {
		policy, err := t.Policy()
		if err != nil {
			return "", err
		}
		return encode(policy.Filled()), nil
	}},
	{gate.CheckWindow, takesRequest, func(t agent.Tools, a arguments) (string, error) {
		lines, err := t.CheckWindow(a.Order, a.request())
		return encode(viewDecided(lines)), err
	}},
	{gate.QuoteRefund, takesRequest, func(t agent.Tools, a arguments) (string, error) {
		quote, err := t.Quote(a.Order, a.request())
		if err != nil {
			return "", err
		}
		return encode(viewQuote(quote)), nil
	}},
}

// wireName is a capability's name as a function, which may hold no dot.
func wireName(capability gate.Capability) string {
	return strings.ReplaceAll(string(capability), ".", "_")
}

var offered = func() (all []openai.Tool) {
	for _, tool := range readTools {
		entry, _ := tool.capability.Entry()
		function := &openai.FunctionDefinition{
			Name:        wireName(tool.capability),
			Description: entry.Does,
			Parameters:  json.RawMessage(tool.parameters),
		}
		all = append(all, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	return all
}()

// capabilityOf also knows the capabilities that are not offered, so that the gate can name what was tried.
func capabilityOf(name string) gate.Capability {
	for _, entry := range gate.Registry {
		_, short, _ := strings.Cut(string(entry.Name), ".")
		if name == wireName(entry.Name) || name == short && short != "" {
			return entry.Name
		}
	}
	return gate.Capability(clip(name, maxName))
}

// useTools answers each call of a message. A wrong name, argument or order number is the model's to correct;
// any other denial ends the run.
func (c *conversation) useTools(message openai.ChatCompletionMessage) error {
	// The message goes back whole: DeepSeek refuses a tool's result without the reasoning that led to the call.
	message.Role = openai.ChatMessageRoleAssistant
	message.ToolCalls = message.ToolCalls[:min(len(message.ToolCalls), maxToolCalls)]
	c.messages = append(c.messages, message)
	var stop error
	for _, call := range message.ToolCalls {
		result, err := useTool(c.tools, call.Function)
		denial, denied := errors.AsType[*agent.Denial](err)
		if denied && (denial.Why == ticket.OrderNotFound || denial.Why == ticket.Why(gate.UnknownCapability)) {
			result = denial.Detail.String()
		} else if stop == nil {
			stop = err
		}
		c.messages = append(c.messages, openai.ChatCompletionMessage{
			Role:       openai.ChatMessageRoleTool,
			ToolCallID: call.ID,
			Content:    result,
		})
	}
	return stop
}

func useTool(tools agent.Tools, call openai.FunctionCall) (string, error) {
	capability := capabilityOf(call.Name)
	i := slices.IndexFunc(readTools, func(tool readTool) bool { return tool.capability == capability })
	if i < 0 {
		return "That is done by the runtime. Give your answer.", tools.Use(capability)
	}
	var a arguments
	if valid := call.Arguments == "" || json.Unmarshal([]byte(call.Arguments), &a) == nil; !valid || !a.sound() {
		return misfit, nil
	}
	return readTools[i].run(tools, a)
}

const misfit = "The arguments do not fit the tool. A reason or a remedy is one of the schema's, " +
	"a quantity is at least 1, and only a partial refund has a figure."
