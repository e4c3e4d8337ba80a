// Package toolstest finds what scripts/setup has installed for the tests.
package toolstest

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
)

// Path is where a file of the checkout's .tools folder is, whichever package's tests are running.
func Path(name string) string {
	// If this fails, so does opening the path.
	goMod, _ := exec.CommandContext(context.Background(), "go", "env", "GOMOD").Output()
	return filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), ".tools", name)
}
