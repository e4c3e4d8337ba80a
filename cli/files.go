package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/policy"
)

// readPolicy reads a file, or a pack by its name. With neither it reads the plain shop's.
func readPolicy(name string) (source []byte, p *policy.Policy, err error) {
	if name == "" {
		name = string(policy.Plain)
	}
	source, err = policy.Pack(name).Source()
	if err != nil {
		source, err = readText(name, policy.MaxPolicyBytes)
		if err != nil {
			return nil, nil, err
		}
	}
	p, err = policy.Parse(source)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return source, p, nil
}

func readSkill(path string) (string, error) {
	text, err := readText(path, policy.MaxSkill)
	if len(text) > policy.MaxSkill {
		return "", fmt.Errorf("%s is larger than %d KiB", path, policy.MaxSkill>>10)
	}
	return string(text), err
}

// skillBeside reads the SKILL.md in a policy file's folder, if there is one. A pack has none.
func skillBeside(version string) (string, error) {
	if _, err := policy.Pack(version).Source(); err == nil || version == "" {
		return "", nil
	}
	skill, err := readSkill(filepath.Join(filepath.Dir(version), "SKILL.md"))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return skill, err
}

// readText reads at most one byte more than limit, so that its caller can tell a file that is too large.
func readText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(imports.Text(file), limit+1))
}

// writeAtomically writes a temporary file and renames it, so that a failure leaves no partial file and keeps an earlier
// one.
func writeAtomically(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".refundry")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
