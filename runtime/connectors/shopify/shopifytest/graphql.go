package shopifytest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

// object is a GraphQL object. A field is a scalar, an object, a list of objects, a resolver or nil.
// A list stands for a connection where the schema has one.
type object = map[string]any

type resolver = func(*ast.Field, object) any

// operation is a request that Shopify's schema accepts.
type operation struct {
	*ast.OperationDefinition
	schema    *ast.Schema
	variables object
	// faults are the fields that were deprecated, or that the fake cannot answer as the schema says.
	faults []string
}

func parse(schema *ast.Schema, query string, variables object) (*operation, error) {
	document, problems := gqlparser.LoadQueryWithRules(schema, query, nil)
	if problems != nil {
		return nil, problems
	}
	op := &operation{OperationDefinition: document.Operations[0], schema: schema}
	for name := range variables {
		if op.VariableDefinitions.ForName(name) == nil {
			return nil, fmt.Errorf("variable %s is not declared", name)
		}
	}
	var err error
	op.variables, err = validator.VariableValues(schema, op.OperationDefinition, variables)
	return op, err
}

// cost counts a point for each object, and every node that a connection may return.
// Shopify charges less for long pages.
func (op *operation) cost(selections ast.SelectionSet) (points int) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			points += op.cost(s.SelectionSet)
		case *ast.Field:
			switch {
			case len(s.SelectionSet) == 0 || s.Name == "pageInfo":
			case isConnection(s):
				points += 2 + decode[int](s.ArgumentMap(op.variables)["first"])*op.cost(s.SelectionSet)
			default:
				points += 1 + op.cost(s.SelectionSet)
			}
		}
	}
	return points
}

func isConnection(f *ast.Field) bool {
	return strings.HasSuffix(f.Definition.Type.Name(), "Connection")
}

// decode gives an argument its Go type.
func decode[T any](value any) (typed T) {
	text, _ := json.Marshal(value)
	if err := json.Unmarshal(text, &typed); err != nil {
		panic(err)
	}
	return typed
}

func (op *operation) answer(selections ast.SelectionSet, from, into object) object {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if id, _ := from["id"].(string); strings.HasPrefix(id, "gid://shopify/"+s.TypeCondition+"/") {
				op.answer(s.SelectionSet, from, into)
			}
		case *ast.Field:
			into[s.Alias] = op.field(s, from)
		}
	}
	return into
}

func (op *operation) field(f *ast.Field, from object) any {
	value, known := from[f.Name]
	arguments := f.ArgumentMap(op.variables)
	if resolve, ok := value.(resolver); ok {
		value = resolve(f, arguments)
	}
	enum := op.schema.Types[f.Definition.Type.Name()].EnumValues
	if !known || f.Definition.Directives.ForName("outdated") != nil || value == nil && f.Definition.Type.NonNull ||
		value != nil && len(enum) > 0 && enum.ForName(fmt.Sprint(value)) == nil {
		op.faults = append(op.faults, fmt.Sprintf("%s.%s = %v", f.ObjectDefinition.Name, f.Name, value))
	}
	if nodes, ok := value.([]object); ok && isConnection(f) {
		value = page(nodes, arguments)
	}
	switch value := value.(type) {
	case object:
		return op.answer(f.SelectionSet, value, object{})
	case []object:
		return each(value, func(node object) object { return op.answer(f.SelectionSet, node, object{}) })
	}
	return value
}

// page uses a node's own "cursor" if it has one, and otherwise its place. Cursors sort as the nodes do.
func page(nodes []object, arguments object) object {
	first, after := decode[int](arguments["first"]), decode[string](arguments["after"])
	chosen, info := []object{}, object{"hasNextPage": false, "endCursor": nil}
	for i, node := range nodes {
		cursor, own := node["cursor"].(string)
		if !own {
			cursor = strconv.Itoa(1_000_000 + i)
		}
		switch {
		case cursor <= after:
		case len(chosen) == first:
			info["hasNextPage"] = true
		default:
			chosen, info["endCursor"] = append(chosen, node), cursor
		}
	}
	return object{"nodes": chosen, "pageInfo": info}
}

func each[T any](items []T, f func(T) object) []object {
	objects := make([]object, len(items))
	for i, item := range items {
		objects[i] = f(item)
	}
	return objects
}
