package words

import (
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/refundry/refundry/domain/languages"
)

// Catalog is the wordings of the messages, in each language that has them.
type Catalog struct{ bundle *i18n.Bundle }

// Load reads every CODE/messages/*.yaml. It panics on a bad file, since the files are part of the program.
func Load(files fs.FS) Catalog {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	paths, _ := fs.Glob(files, "*/messages/*.yaml")
	for _, path := range paths {
		source, _ := fs.ReadFile(files, path)
		code, _, _ := strings.Cut(path, "/")
		bundle.MustParseMessageFileBytes(source, code+".yaml") // go-i18n takes the language from the name
	}
	return Catalog{bundle}
}

var builtIn = sync.OnceValue(func() Catalog { return Load(languages.Files) })

// String puts the text into English.
func (t Text) String() string { return builtIn().Say(t, "en") }

// In puts the text into a language, or into English where that has no wording.
func (t Text) In(language languages.Code) string { return builtIn().Say(t, language) }

// Say puts a text into a language, or into English where that has no wording.
// A code with no wording at all is given as it is.
func (c Catalog) Say(t Text, in languages.Code) string {
	plain, v := t.open()
	switch {
	case v.Code != "":
		return c.message(v, in)
	case v.Currency != "":
		return v.Currency.Format(v.Amount)
	case v.Number != nil:
		return strconv.Itoa(*v.Number)
	case v.List != nil:
		sentences := make([]string, len(v.List))
		for i, item := range v.List {
			sentences[i] = c.Say(item, in)
		}
		return strings.Join(sentences, " ")
	}
	return plain
}

func (c Catalog) message(v value, in languages.Code) string {
	args := make(map[string]string, len(v.Args))
	for name, arg := range v.Args {
		args[name] = c.Say(arg, in)
	}
	wanted := &i18n.LocalizeConfig{MessageID: string(v.Code), TemplateData: args}
	if count, counted := args["count"]; counted {
		wanted.PluralCount = count
	}
	// go-i18n also returns an error when it has fallen back to English.
	said, _ := i18n.NewLocalizer(c.bundle, string(in)).Localize(wanted)
	if said == "" {
		return string(v.Code)
	}
	return said
}

// Strings puts each text into English.
func Strings(texts []Text) []string {
	var all []string
	for _, text := range texts {
		all = append(all, text.String())
	}
	return all
}
