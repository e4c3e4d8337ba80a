package model

import (
	"encoding/json"
	"maps"

	"github.com/sashabaranov/go-openai"
	"github.com/sashabaranov/go-openai/jsonschema"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// Tool is one of the Maker's tools, as a model outside is offered it.
type Tool struct {
	gate.Entry
	WireName   string
	Parameters jsonschema.Definition
}

const takesClaim = `{"required": ["amount"], "properties": {
	"amount": {"type": "string", ` +
	`"description": "The money that you say is owed, such as 59.40. It is 0 for a refusal, credit or goods."},
	"clauses": {"type": "array", "items": {"type": "string"}, ` +
	`"description": "The ids of the clauses that decide the request."},
	"language": {"type": "string", "description": "The customer's language, such as en."}}}`

// OutsideTools are the read tools that our own Maker has, and the draft tool. Each also takes the ticket.
func OutsideTools() []Tool {
	all := make([]Tool, 0, len(readTools)+1)
	for _, tool := range readTools {
		all = append(all, outsideTool(tool.capability, tool.parameters))
	}
	return append(all, outsideTool(gate.CreateDraft, takesRequest, takesClaim))
}

func outsideTool(capability gate.Capability, schemas ...string) Tool {
	entry, _ := capability.Entry()
	whole := jsonschema.Definition{
		Type:     jsonschema.Object,
		Required: []string{"ticket"},
		Properties: map[string]jsonschema.Definition{
			"ticket": {Type: jsonschema.String, Description: "The ticket's id."},
		},
	}
	for _, schema := range schemas {
		var part jsonschema.Definition
		if err := json.Unmarshal([]byte(schema), &part); err != nil {
			panic(err)
		}
		maps.Copy(whole.Properties, part.Properties)
		whole.Required = append(whole.Required, part.Required...)
	}
	return Tool{entry, wireName(capability), whole}
}

// Use answers an outside call just as our own Maker's is answered. For a tool that is not offered, the gate answers.
func Use(tools agent.Tools, name string, arguments json.RawMessage) (string, error) {
	answer, err := useTool(tools, openai.FunctionCall{Name: name, Arguments: string(arguments)})
	switch {
	case err != nil:
		return "", err
	case answer == misfit:
		return "", fault.Invalid.Errorf(misfit)
	case capabilityOf(name).Effect() != gate.Read:
		return "", fault.NotFound.Errorf("There is no such tool.")
	}
	return answer, nil
}

// Packet is the JSON that our own Maker is given of a ticket: its masked text, and the sender's orders.
func Packet(tools agent.Tools, t ticket.Ticket) (json.RawMessage, error) {
	p, err := gather(tools, t)
	if err == nil && p.tooLong {
		err = fault.TooLarge.Errorf("The ticket is too long for a model. A person must read it.")
	}
	return json.RawMessage(encode(p)), err
}

// ReadClaim reads the arguments of the draft tool.
func ReadClaim(raw json.RawMessage) (agent.Claim, error) {
	var a struct {
		arguments
		Amount   money.Decimal     `json:"amount"`
		Clauses  []policy.ClauseID `json:"clauses"`
		Language notice.Language   `json:"language"`
	}
	switch {
	case json.Unmarshal(raw, &a) != nil || !a.sound():
		return agent.Claim{}, fault.Invalid.Errorf(misfit)
	case a.Order == "" || a.Reason == "" || a.Amount == "":
		return agent.Claim{}, fault.Invalid.Errorf("A draft needs an order, a reason and an amount.")
	}
	reading := ticket.OutsideReading{Order: a.Order, Request: a.request()}
	if a.Language != "" {
		reading.Language = a.Language.Known()
	}
	return agent.Claim{OutsideReading: reading, Amount: a.Amount, Clauses: a.Clauses}, nil
}
