package model

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sashabaranov/go-openai"
	"github.com/sashabaranov/go-openai/jsonschema"
)

//go:embed prompts
var files embed.FS

// prompt is a role's instructions, and the shape of its answer. A change to either takes a new version.
type prompt struct {
	version, role, text string
	// schema is kept as written, because a model fills in the keys in their order.
	schema json.RawMessage
	shape  jsonschema.Definition
}

var (
	makerPrompt   = load("Maker", "refund-read-v3")
	checkerPrompt = load("Checker", "refund-check-v3")
)

func load(role, version string) *prompt {
	text, _ := files.ReadFile("prompts/" + version + ".md")
	schema, _ := files.ReadFile("prompts/" + version + ".json")
	p := &prompt{version: version, role: role}
	p.text = withLists(string(text))
	p.schema = json.RawMessage(withLists(string(schema)))
	if err := json.Unmarshal(p.schema, &p.shape); err != nil {
		panic(fmt.Sprintf("prompt %s: %v", version, err))
	}
	return p
}

// system repeats the schema, since not every server enforces one or shows it to the model.
func (p *prompt) system(skill string) string {
	text := p.text + "\nAnswer with one JSON object in this JSON Schema, and nothing else:\n\n" + encode(p.schema)
	if skill != "" {
		text += "\n\n# The shop's guidance\n\n" + skill
	}
	return text
}

func (p *prompt) format() *openai.ChatCompletionResponseFormat {
	return &openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: p.version, Schema: p.schema, Strict: true},
	}
}

// encode writes JSON for a model to read. Its values are our own, and always encode.
func encode[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}
