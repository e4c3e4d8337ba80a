package model_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/model"
)

func TestABadAnswerIsAskedForOnceMore(t *testing.T) {
	right := shoptest.OneLamp(question{})
	cutOff := right
	cutOff.Finish = openai.FinishReasonLength
	altered := func(from, to string) answer { return shoptest.Says(strings.Replace(right.Content, from, to, 1)) }
	for name, c := range map[string]struct {
		bad  answer
		told string
	}{
		"empty":                 {shoptest.Says(" \n"), "was empty"},
		"cut off":               {cutOff, "was cut off"},
		"prose":                 {shoptest.Says("Sure, refund the lamp."), "schema"},
		"no keys":               {shoptest.Says("{}"), "schema"},
		"an amount":             {altered(`"doubt"`, `"amount": "999.00", "doubt"`), "schema"},
		"a new reason":          {altered("damaged", "vip"), "schema"},
		"half a lamp":           {altered(`"quantity": 1`, `"quantity": 0.5`), "schema"},
		"no lamps":              {altered(`"quantity": 1`, `"quantity": 0`), "quantity"},
		"too many lamps":        {altered(`"quantity": 1`, `"quantity": 3`), "quantity"},
		"an unknown line":       {altered(`"line": "1"`, `"line": "7"`), "each line"},
		"a line twice":          {altered(`"quantity": 1`, `"quantity": 1, `+shoptest.AsRefund+`}, {"line": "1", "quantity": 1`), "each line"},
		"a new remedy":          {altered(`"remedy": "refund"`, `"remedy": "cash"`), "schema"},
		"a figure for a refund": {altered(`"percent": null`, `"percent": 20`), "each line"},
	} {
		t.Run(name, func(t *testing.T) {
			r, m := investigate(t, evidence(t, cracked), makerSays(c.bad))
			drafts(t, r, "")
			contains(t, m.Questions()[1].Last().Content, c.told)

			r, m = investigate(t, evidence(t, cracked), makerSays(c.bad, c.bad))
			drafts(t, r, agent.NoUsableAnswer)
			m.Expect(2, 0)
		})
	}
}

func TestAnAnswerMayBeFencedOrFollowAThought(t *testing.T) {
	right := shoptest.OneLamp(question{}).Content
	for _, text := range []string{"```json\n" + right + "\n```", "<think>{hm}</think>\n" + right} {
		r, m := investigate(t, evidence(t, cracked), makerSays(shoptest.Says(text)))
		drafts(t, r, "")
		m.Expect(1, 1)
	}
}

func TestARefusalIsNotAskedAgain(t *testing.T) {
	for _, refusal := range []answer{
		{ChatCompletionMessage: openai.ChatCompletionMessage{Refusal: "No."}}, {Finish: openai.FinishReasonContentFilter},
		shoptest.Fails(http.StatusBadRequest, "The context is too long."),
	} {
		m := shoptest.NewModel(t, makerSays(refusal))
		a := m.Agent()
		drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), agent.NoUsableAnswer)
		m.Expect(1, 0)
		drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), "")
	}
}

func TestATicketTooLongForAModelIsNotSentInPart(t *testing.T) {
	r, m := investigate(t, evidence(t, cracked+strings.Repeat(" Hello.", 4000)), shoptest.OneLamp)
	if m.Expect(0, 0); r.Outage == nil || r.Outage.Why != agent.NoUsableAnswer {
		t.Errorf("the outage is %v", r.Outage)
	}
}

func TestAServersDialectIsLearntOnce(t *testing.T) {
	for message, refuses := range map[string]string{
		"This response_format type is unavailable now":                        `"json_schema"`,
		"strong does not support tools":                                       `"tools"`,
		"'max_tokens' is not supported. Use 'max_completion_tokens' instead.": `"max_tokens"`,
	} {
		m := shoptest.NewModel(t, func(q question) answer {
			if strings.Contains(q.Body, refuses) {
				return shoptest.Fails(http.StatusBadRequest, message)
			}
			return shoptest.OneLamp(q)
		})
		a := m.Agent()
		for range 3 {
			drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), "")
		}
		m.Expect(4, 4)
		contains(t, m.Questions()[1].Body, `"type":"json_`, `tokens":500`)
	}
}

func TestAModelThatTheLibraryKnowsToBeStrictIsSpokenToItsWay(t *testing.T) {
	m := shoptest.NewModel(t, shoptest.OneLamp)
	settings := m.Settings()
	settings.Maker.Name = openai.GPT6Astra
	drafts(t, model.New(settings, builtin.Maker{}).Investigate(t.Context(), evidence(t, cracked)), "")
	contains(t, m.Questions()[0].Body, `"max_completion_tokens":500`)
}

func busy(retryAfter string) answer {
	return answer{Status: http.StatusTooManyRequests, RetryAfter: retryAfter}
}

// From here on the tests that wait do so on synctest's clock, which is exact and takes no time.

func TestRetryAfterIsObeyed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, header := range []string{time.Now().Add(20 * time.Second).UTC().Format(http.TimeFormat), "20"} {
			began := time.Now()
			r, m := investigate(t, evidence(t, cracked), makerSays(busy(header)))
			drafts(t, r, "")
			if m.Expect(2, 1); time.Since(began) < 20*time.Second || time.Since(began) > 25*time.Second {
				t.Errorf("waited %s for %q", time.Since(began), header)
			}
		}
	})
}

func TestALongRetryAfterIsKeptWithoutAnyTicketWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := shoptest.NewModel(t, makerSays(busy("600")))
		a := m.Agent()
		for range 2 {
			drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), agent.ModelUnavailable)
			m.Expect(1, 0)
			time.Sleep(5 * time.Minute)
		}
		drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), "")
	})
}

func TestErrorsAreTriedThriceAtMostAndTheServersWordsAreNotKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for status, tries := range map[int]int{http.StatusServiceUnavailable: 3, http.StatusUnauthorized: 1} {
			r, m := investigate(t, evidence(t, cracked), func(question) answer { return shoptest.Fails(status, "Wrong key: hunter2") })
			drafts(t, r, agent.ModelUnavailable)
			if m.Expect(tries, 0); strings.Contains(r.Outage.Detail.String(), "hunter2") {
				t.Error(r.Outage.Detail)
			}
		}
	})
}

func TestInAnOutageOneTicketAtATimeWaitsForTheTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var up atomic.Bool
		m := shoptest.NewModel(t, func(q question) answer {
			if up.Load() {
				return shoptest.OneLamp(q)
			}
			return shoptest.Hangs()
		})
		a, e, began := m.Agent(), evidence(t, cracked), time.Now()
		for range 20 {
			drafts(t, a.Investigate(t.Context(), e), agent.ModelUnavailable)
		}
		if m.Expect(1, 0); time.Since(began) != time.Minute {
			t.Errorf("twenty tickets took %s", time.Since(began))
		}

		time.Sleep(30 * time.Second)
		var runs sync.WaitGroup
		for range 20 {
			runs.Go(func() { a.Investigate(t.Context(), e) })
		}
		runs.Wait()
		m.Expect(2, 0)

		up.Store(true)
		time.Sleep(30 * time.Second)
		drafts(t, a.Investigate(t.Context(), e), "")
	})
}

func TestWithoutItsCheckerAModelsDraftDoesNotPass(t *testing.T) {
	down := shoptest.Fails(http.StatusUnauthorized, "")
	script := func(lamps int, checker ...answer) func(question) answer {
		return func(q question) answer {
			if q.ToChecker() {
				return checker[min(q.N, len(checker))-1]
			}
			return shoptest.Reads("ord_1", policy.Damaged, order.Units{"1": lamps})
		}
	}
	// Where the built-in Maker comes to the same, the draft is its own.
	r, _ := investigate(t, evidence(t, cracked), script(1, down))
	drafts(t, r, agent.ModelUnavailable)

	r, _ = investigate(t, evidence(t, cracked), script(2, down))
	if escalates(t, r, agent.ModelUnavailable); r.Proposal.Request.Lines["1"] != 2 {
		t.Errorf("the guess is %+v", r.Proposal)
	}
	r, _ = investigate(t, evidence(t, cracked), script(2, shoptest.Says(`{"problems": null}`)))
	escalates(t, r, agent.NoUsableAnswer)
	r, _ = investigate(t, evidence(t, cracked), script(1, shoptest.Objects("It is the scarf."), down))
	escalates(t, r, agent.ModelUnavailable)
}

func TestWithNoDatabaseTheBudgetHoldsForTheProcess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := shoptest.NewModel(t, func(q question) answer {
			time.Sleep(time.Second)
			return shoptest.OneLamp(q)
		})
		settings := m.Settings()
		settings.Budget = 100_000
		a, e := model.New(settings, builtin.Maker{}), evidence(t, cracked)
		var runs sync.WaitGroup
		var spent atomic.Int64
		for range 100 {
			runs.Go(func() {
				for _, event := range a.Investigate(t.Context(), e).Trace {
					spent.Add(event.CostMicros)
				}
			})
		}
		// What is left over is less than one call's greatest cost.
		if runs.Wait(); spent.Load() > 100_000 || spent.Load() < 70_000 {
			t.Errorf("spent %d of 100000", spent.Load())
		}
		drafts(t, a.Investigate(t.Context(), e), agent.BudgetSpent)
		time.Sleep(24 * time.Hour)
		drafts(t, a.Investigate(t.Context(), e), "")
	})
}
