package agent_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheAgentCannotReachTheStoreOrAConnector(t *testing.T) {
	deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./...").Output()
	if err != nil || !strings.Contains(string(deps), "/domain/gate\n") {
		t.Fatalf("go list: %v\n%s", err, deps)
	}
	for dep := range strings.Lines(string(deps)) {
		for _, forbidden := range []string{"/refundry/db", "/refundry/runtime", "/lib/pq", "/jackc/"} {
			if strings.Contains(dep, forbidden) {
				t.Errorf("the agent imports %s", dep)
			}
		}
	}
}
