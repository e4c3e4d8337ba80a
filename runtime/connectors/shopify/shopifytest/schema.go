package shopifytest

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/toolstest"
)

// introspected is any part of an introspection result: a type, a field, an argument, a value or a directive.
type introspected struct {
	Kind, Name, DefaultValue                                         string
	IsDeprecated                                                     bool
	Type, OfType                                                     *introspected
	Fields, InputFields, Args, EnumValues, Interfaces, PossibleTypes []introspected
	Locations                                                        []string
}

// schema is Shopify's own, which scripts/setup installs.
var schema = sync.OnceValues(func() (*ast.Schema, error) {
	name := "admin_" + shopify.Version + ".json.gz"
	file, err := os.Open(toolstest.Path("shopify/" + name))
	if err != nil {
		return nil, fmt.Errorf("run scripts/setup counterparts: %w", err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var result struct {
		Data struct {
			Schema struct{ Types, Directives []introspected } `json:"__schema"`
		}
	}
	if err := json.NewDecoder(unzipped).Decode(&result); err != nil {
		return nil, err
	}
	// The parser would refuse @deprecated in some of the places where Shopify has it.
	sdl := []string{
		"schema { query: QueryRoot mutation: Mutation }",
		"directive @outdated on FIELD_DEFINITION | ARGUMENT_DEFINITION | INPUT_FIELD_DEFINITION | ENUM_VALUE",
	}
	builtIn := []string{"String", "Int", "Float", "Boolean", "ID"}
	for _, t := range result.Data.Schema.Types {
		if !strings.HasPrefix(t.Name, "__") && !slices.Contains(builtIn, t.Name) {
			sdl = append(sdl, t.definition())
		}
	}
	for _, d := range result.Data.Schema.Directives {
		if d.Name == "idempotent" {
			sdl = append(sdl, "directive @"+d.member()+" on "+strings.Join(d.Locations, " | "))
		}
	}
	return gqlparser.LoadSchema(&ast.Source{Name: "admin", Input: strings.Join(sdl, "\n")})
})

func (t introspected) definition() string {
	keyword := map[string]string{"OBJECT": "type", "INPUT_OBJECT": "input"}[t.Kind]
	if keyword == "" {
		keyword = strings.ToLower(t.Kind)
	}
	text := keyword + " " + t.Name + list(" implements ", t.Interfaces, " & ", "")
	if t.Kind == "UNION" {
		return text + list(" = ", t.PossibleTypes, " | ", "")
	}
	return text + list(" { ", slices.Concat(t.Fields, t.InputFields, t.EnumValues), " ", " }")
}

func list(before string, members []introspected, between, after string) string {
	if len(members) == 0 {
		return ""
	}
	texts := make([]string, len(members))
	for i, m := range members {
		texts[i] = m.member()
	}
	return before + strings.Join(texts, between) + after
}

func (t introspected) member() string {
	text := t.Name + list("(", t.Args, ", ", ")")
	if t.Type != nil {
		text += ": " + t.Type.reference()
	}
	if t.DefaultValue != "" {
		text += " = " + t.DefaultValue
	}
	if t.IsDeprecated {
		text += " @outdated"
	}
	return text
}

func (t introspected) reference() string {
	switch t.Kind {
	case "NON_NULL":
		return t.OfType.reference() + "!"
	case "LIST":
		return "[" + t.OfType.reference() + "]"
	}
	return t.Name
}
