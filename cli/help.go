package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// help leaves out the flags that do nothing for a command. A flag's "only" tag lists the commands that use it,
// and its "except" tag lists those that do not.
func help(options kong.HelpOptions, line *kong.Context) error {
	command := cmp.Or(line.Selected(), line.Model.Node)
	named := func(list string) bool {
		return slices.Contains(strings.Split(list, ","), cmp.Or(command.Path(), command.Name))
	}
	for _, flag := range line.Model.Flags {
		forOthers := flag.Tag.Has("only") && !named(flag.Tag.Get("only"))
		excepted := flag.Tag.Has("except") && (!command.Leaf() || named(flag.Tag.Get("except")))
		flag.Hidden = forOthers || excepted
	}
	return kong.DefaultHelpPrinter(options, line)
}

// helpFor names the command whose help explains a mistake.
func helpFor(err error) string {
	if mistake, ok := errors.AsType[*kong.ParseError](err); ok && mistake.Context.Selected() != nil {
		return mistake.Context.Selected().FullPath()
	}
	return "refundry"
}
