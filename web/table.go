package web

import (
	"reflect"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
)

// Route is one address, and who may use it. With no roles it is public.
type Route struct {
	Method, Path string
	Roles        []gate.Role
	Handler      handlers.Handler
}

// call is a route of the API, with its scope and what the OpenAPI document says of it.
type call struct {
	Route
	Scope        gate.Scope
	Summary      string
	Takes, Gives reflect.Type
}

// Entry is a route with the proof that it takes, and the scope that this proof must have.
type Entry struct {
	Route
	Proof accounts.Kind
	Scope gate.Scope
}

// Table is every route that runs a handler.
func Table() []Entry {
	var table []Entry
	for _, route := range Pages {
		if route.Method == post {
			route.Handler = handlers.Once(route.Handler)
		}
		table = append(table, Entry{route, accounts.Session, gate.Everything})
	}
	for _, call := range calls {
		table = append(table, Entry{call.Route, accounts.Token, call.Scope})
	}
	return append(table, protocols...)
}

func (e Entry) maxBody() int64 {
	switch {
	case bodyLimits[e.Path] != 0:
		return bodyLimits[e.Path]
	case e.Roles == nil:
		return maxPublicForm
	}
	return maxForm
}

// forPrograms reports whether a path's refusals are JSON.
func forPrograms(path string) bool {
	prefixes := []string{"/api/", "/mcp", "/hooks/"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}
