package personal

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refundry/refundry/domain/languages"
)

// vocabulary is a personal.yaml, or all of them together. docs/reading.md explains each key.
type vocabulary map[key][]string

type key string

var keys = []key{
	"order", "number", "is", "card_ending", "payment", "chat", "postcode", "address_label", "mail_header", "flat",
	"introduction", "honorific", "sign_off", "not_names", "also_words", "names", "addresses", "loose_addresses",
}

var words = sync.OnceValue(func() vocabulary {
	all := vocabulary{}
	for _, file := range append(languages.Load("personal.yaml", checked), elsewhere) {
		for k, patterns := range file {
			all[k] = append(all[k], patterns...)
		}
	}
	return all
})

func checked(_ languages.Code, file vocabulary) (vocabulary, error) {
	for k, patterns := range file {
		if !slices.Contains(keys, k) {
			return nil, fmt.Errorf("%q is not one of %q", k, keys)
		}
		for _, pattern := range patterns {
			if err := k.check(pattern); err != nil {
				return nil, fmt.Errorf("%s: %q: %w", k, pattern, err)
			}
		}
	}
	return file, nil
}

// check refuses a pattern that would mask too much or the wrong words, and give no sign of it.
func (k key) check(pattern string) error {
	compiled, err := regexp.Compile(pattern)
	switch {
	case err != nil:
		return err
	case compiled.MatchString(""):
		return errors.New("it matches empty text")
	case compiled.NumSubexp() > 0 && k != "addresses" && k != "names":
		return errors.New("only addresses and names have groups: write (?:…)")
	}
	for _, name := range slot.FindAllString(pattern, -1) {
		if parts[name] == "" {
			return fmt.Errorf("%s stands for nothing", name)
		}
	}
	return nil
}

// anyOf matches any pattern under the keys.
func (v vocabulary) anyOf(keys ...key) string {
	var patterns []string
	for _, k := range keys {
		patterns = append(patterns, v[k]...)
	}
	return "(?:(?:" + strings.Join(patterns, ")|(?:") + "))"
}

const capitalised = `\p{Lu}(?:\.|[\pL'’\-]+)`

var (
	slot = regexp.MustCompile(`<\w+>`)
	// parts are the same in every language.
	parts = map[string]string{
		"<Word>": capitalised,
		"<Name>": capitalised + `(?: (?:(?:de|del|la|van|von) )*` + capitalised + `){0,3}`,
		"<Town>": `(?:,\s\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)?`,
		"<Flat>": `(?:\.?,? (?i:<flat>)\.? ?#?[\w\-]{1,5})?`,
	}
)

// expand fills in a pattern's parts and <key>s.
func (v vocabulary) expand(pattern string) string {
	return slot.ReplaceAllStringFunc(pattern, func(name string) string {
		if part, ok := parts[name]; ok {
			return v.expand(part)
		}
		return v.expand(v.anyOf(key(strings.Trim(name, "<>"))))
	})
}
