//go:build race

package e2e

// Under the race detector, so is the server.
var buildFlags = []string{"build", "-race"}
