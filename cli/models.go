package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"net/url"
	"regexp"
	"time"

	"github.com/samber/lo"
	"golang.org/x/net/http/httpguts"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/runtime/readers/model"
)

// modelFlags choose the models.
// The default prices are placeholders, so that the budget applies before anyone has set the real prices.
type modelFlags struct {
	readerFlags
	ModelURL           string            `help:"A chat-completions server, such as http://127.0.0.1:11434/v1. Without it, the built-in Maker reads tickets." placeholder:"URL"`
	ModelKey           string            `help:"The server's API key. Prefer the environment variable." placeholder:"KEY"`
	ModelHeader        map[string]string `help:"A header for every call, such as a gateway needs. Repeat it, or part several with semicolons." placeholder:"NAME=VALUE"`
	MakerModel         string            `help:"The model that reads tickets." placeholder:"NAME"`
	CheckerModel       string            `help:"The model that checks each reading (default: the Maker's)." placeholder:"NAME"`
	MakerInputPrice    price             `help:"Price of a million tokens sent to the Maker." default:"3"`
	MakerOutputPrice   price             `help:"Price of a million tokens from the Maker." default:"15"`
	CheckerInputPrice  price             `help:"Price of a million tokens sent to the Checker." default:"3"`
	CheckerOutputPrice price             `help:"Price of a million tokens from the Checker." default:"15"`
	ModelBudget        price             `help:"The most that each tenant spends on models in a day, in the prices' currency." default:"20"`
	ModelTimeout       time.Duration     `help:"How long one call may take." default:"60s"`
	ModelMaxTokens     int               `help:"The most tokens in one answer, reasoning included." default:"4096"`
	Skill              skillFile         `help:"A SKILL.md: guidance for the models. One that a shop has stored with its policy comes first." placeholder:"FILE"`
}

// crewFlags are for the commands that send many tickets to the models at once.
type crewFlags struct {
	modelFlags
	ModelConcurrency int `help:"The most tickets that one process has with the models at once." default:"200"`
}

func (c crewFlags) check() error {
	if c.ModelConcurrency < 1 {
		return errors.New("--model-concurrency must be above zero")
	}
	return c.modelFlags.check()
}

func (m modelFlags) check() error {
	if m.ModelURL == "" && m.MakerModel == "" && m.CheckerModel == "" {
		return nil
	}
	address, err := url.Parse(m.ModelURL)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return errors.New("--model-url must be the server's address, such as http://127.0.0.1:11434/v1")
	case len(lo.OmitBy(m.ModelHeader, validHeader)) > 0:
		return errors.New("--model-header must be a header's name, then =, and then its value on one line")
	case m.MakerModel == "":
		return errors.New("--model-url needs --maker-model")
	case m.ModelTimeout <= 0 || m.ModelMaxTokens < 1 || m.ModelMaxTokens > model.MaxTokens:
		return fmt.Errorf("--model-timeout and --model-max-tokens must be above zero, and the last at most %d",
			model.MaxTokens)
	}
	return nil
}

func validHeader(name, value string) bool {
	return httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value)
}

func (m modelFlags) agent() agent.Agent {
	local := m.reader()
	if m.ModelURL == "" {
		return local
	}
	checker := cmp.Or(m.CheckerModel, m.MakerModel)
	return model.New(model.Settings{
		URL:       m.ModelURL,
		Key:       m.ModelKey,
		Headers:   m.ModelHeader,
		Budget:    m.ModelBudget.Micros,
		Timeout:   m.ModelTimeout,
		MaxTokens: m.ModelMaxTokens,
		Skill:     m.Skill.text,
		Maker:     model.Model{Name: m.MakerModel, Input: m.MakerInputPrice.Micros, Output: m.MakerOutputPrice.Micros},
		Checker:   model.Model{Name: checker, Input: m.CheckerInputPrice.Micros, Output: m.CheckerOutputPrice.Micros},
	}, local.Maker)
}

// price is a decimal on the command line.
type price struct{ agent.Micros }

var decimal = regexp.MustCompile(`^\d{1,6}(\.\d{1,6})?$`)

func (p *price) UnmarshalText(text []byte) error {
	if !decimal.Match(text) {
		return fmt.Errorf("%q is not an amount such as 2.50", text)
	}
	value, _ := new(big.Rat).SetString(string(text) + "e6")
	p.Micros = agent.Micros(value.Num().Int64())
	return nil
}

// skillFile is a path on the command line, read at once.
type skillFile struct{ text string }

func (s *skillFile) UnmarshalText(path []byte) (err error) {
	if len(path) > 0 {
		s.text, err = readSkill(string(path))
	}
	return err
}
