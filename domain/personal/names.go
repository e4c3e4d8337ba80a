package personal

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	letters   = regexp.MustCompile(`\pL{2,}`)
	notNames  = wholeWord("not_names")
	alsoWords = wholeWord("also_words")
)

func wholeWord(k key) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^` + words().anyOf(k) + `$`) })
}

// NameParts lists the words of a name, without initials.
func NameParts(name string) []string { return letters.FindAllString(name, -1) }

// NamesIn lists the words of a mail address that may be its owner's name.
func NamesIn(address string) []string {
	mailbox, _, _ := strings.Cut(address, "@")
	return slices.DeleteFunc(NameParts(mailbox), notNames().MatchString)
}

// AlsoWord reports whether a name is an everyday word too, as "Will" is.
func AlsoWord(name string) bool { return alsoWords().MatchString(name) }
