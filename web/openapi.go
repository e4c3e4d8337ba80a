package web

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/refundry/refundry/handlers/api"
)

var pathParameter = regexp.MustCompile(`:(\w+)`)

// openAPI describes the API from its own table and types.
func openAPI() *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		name := strings.TrimSuffix(huma.DefaultSchemaNamer(t, hint), "OfDecimal")
		if strings.HasPrefix(t.Name(), "RefundOf") {
			name += "Item"
		}
		return name
	})
	doc := &huma.OpenAPI{
		OpenAPI:  "3.1.0",
		Info:     &huma.Info{Title: "Refundry", Version: "1"},
		Security: []map[string][]string{{"token": {}}},
		Components: &huma.Components{
			Schemas:         schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
	}
	content := func(t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{"application/json": {Schema: schemas.Schema(t, true, "")}}
	}
	for _, call := range calls {
		needs := fmt.Sprintf("Needs one of the roles %v, and a token with the scope %s.", call.Roles, call.Scope)
		op := &huma.Operation{
			Method:      call.Method,
			Path:        pathParameter.ReplaceAllString(call.Path, "{$1}"),
			Summary:     call.Summary,
			OperationID: strings.ToLower(strings.ReplaceAll(call.Summary, " ", "-")),
			Description: needs,
			Responses: map[string]*huma.Response{
				"200":     {Description: "Done", Content: content(call.Gives)},
				"default": {Description: "Refused", Content: content(reflect.TypeFor[api.Error]())},
			},
		}
		for _, name := range pathParameter.FindAllStringSubmatch(call.Path, -1) {
			op.Parameters = append(op.Parameters, &huma.Param{
				Name:     name[1],
				In:       "path",
				Required: true,
				Schema:   &huma.Schema{Type: huma.TypeString},
			})
		}
		if call.Takes != nil {
			op.RequestBody = &huma.RequestBody{Required: true, Content: content(call.Takes)}
		}
		doc.AddOperation(op)
	}
	for _, schema := range schemas.Map() {
		schema.AdditionalProperties = true // the formats may gain fields
	}
	return doc
}
