package policy

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"

	"github.com/goccy/go-yaml"
	"github.com/refundry/refundry/domain/sha"
)

// Source writes the policy as YAML that [Parse] reads back unchanged.
func (p *Policy) Source() ([]byte, error) {
	exact, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	// Some texts do not survive the YAML encoder's choice of quotes. JSON is YAML too, and always does.
	if source, err := yaml.JSONToYAML(exact); err == nil {
		if again, err := Parse(source); err == nil && sha.Same(again, p) {
			return source, nil
		}
	}
	return json.MarshalIndent(p, "", "  ")
}

var (
	versionLine   = regexp.MustCompile(`(?m)^version:.*$`)
	versionNumber = regexp.MustCompile(`^(.*?)(\d{1,9})$`)
)

// Next is the name that follows this one: refund-policy-v5 after refund-policy-v4.
func (v Version) Next() Version {
	parts := versionNumber.FindStringSubmatch(string(v))
	if parts == nil {
		return v + "-2"
	}
	n, _ := strconv.Atoi(parts[2])
	return Version(parts[1] + strconv.Itoa(n+1))
}

// Renamed returns the policy's source under another version, with its comments where it can.
func (p *Policy) Renamed(source []byte, version Version) ([]byte, error) {
	renamed := *p
	renamed.Version = version
	return renamed.sourceLike(versionLine.ReplaceAllLiteral(source, []byte("version: "+version)))
}

// Reworded returns the source of next, which is this policy with other texts. It keeps the comments where it can.
func (p *Policy) Reworded(source []byte, next *Policy) ([]byte, error) {
	for i, c := range p.Clauses {
		texts := next.Clauses[i].texts()
		for n, text := range c.texts() {
			source = bytes.Replace(source, []byte(text), []byte(texts[n]), 1)
		}
	}
	return next.sourceLike(source)
}

// sourceLike returns an edited source if it reads as the policy, and otherwise writes the policy anew.
func (p *Policy) sourceLike(edited []byte) ([]byte, error) {
	if again, err := Parse(edited); err == nil && sha.Same(again, p) {
		return edited, nil
	}
	return p.Source()
}
