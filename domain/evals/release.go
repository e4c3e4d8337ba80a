package evals

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/refundry/refundry/domain/agent"
)

// Release is the program and the models that a score was measured with. Prompts are part of the build.
type Release struct {
	Agent    string `json:"agent"`
	Build    string `json:"build"`
	Maker    string `json:"maker"`
	Reviewer string `json:"reviewer,omitempty"`
}

// ReleaseOf describes an agent in this program.
func ReleaseOf(a agent.Agent) (Release, error) {
	id, err := build()
	release := Release{Agent: agent.Release, Build: id, Maker: a.Maker.Name()}
	if a.Reviewer != nil {
		release.Reviewer = a.Reviewer.Name()
	}
	return release, err
}

// build is the module's version where that names one commit, and otherwise a digest of the program itself.
var build = sync.OnceValues(func() (string, error) {
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") && !strings.HasSuffix(info.Main.Version, "+dirty") {
		return info.Main.Version, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, program)
	return fmt.Sprintf("dev-%x", sum.Sum(nil)[:6]), err
})
