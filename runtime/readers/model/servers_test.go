package model_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/model"
)

func edited(a answer, pairs ...string) answer {
	a.Edit = strings.NewReplacer(pairs...)
	return a
}

var oneLamp = shoptest.OneLamp(shoptest.Question{})

func TestReasoningGoesBackOnTheTurnThatRepairsAnAnswer(t *testing.T) {
	flawed := shoptest.Says("A lamp, I think.")
	flawed.ReasoningContent = "Let me see."
	r, m := investigate(t, evidence(t, cracked), makerSays(flawed))
	drafts(t, r, "")
	if echo := m.Questions()[1].Messages[2]; echo.ReasoningContent != "Let me see." {
		t.Errorf("the model got back %+v", echo)
	}
}

func TestAToolCallsSignatureGoesBackWithIt(t *testing.T) {
	const signature = `"extra_content":{"google":{"thought_signature":"Ej4="}}`
	call := edited(shoptest.Calls("refund_policy_retrieve", "{}"), `"id":"call_1"`, signature+`,"id":"call_1"`)
	r, m := investigate(t, evidence(t, cracked), makerSays(call, shoptest.Calls("refund_policy_retrieve", "{}")))
	drafts(t, r, "")
	for i, want := range []int{0, 1, 1, 0} {
		if got := strings.Count(m.Questions()[i].Body, signature); got != want {
			t.Errorf("request %d has the signature %d times", i, got)
		}
	}
}

func TestARefusalLaterInAConversationDoesNotTurnToolsOff(t *testing.T) {
	m := shoptest.NewModel(t, makerSays(shoptest.Calls("refund_policy_retrieve", "{}"), shoptest.Fails(http.StatusBadRequest, "A signature is required for tools to work.")))
	a := m.Agent()
	drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), agent.NoUsableAnswer)
	drafts(t, a.Investigate(t.Context(), evidence(t, cracked)), "")
	if len(m.Questions()[2].Tools) == 0 {
		t.Error("the next ticket has no tools")
	}
}

func TestOneAnswerIsFoundAmongProseAndTwoAreRefused(t *testing.T) {
	other := shoptest.Reads("ord_1", policy.Damaged, order.Units{"1": 2}).Content
	for around, calls := range map[string]int{
		"Here is the reading {as asked}:\n```json\n%s\n```\nTell me if {} will not do.": 1,
		"%s or else " + other: 2,
	} {
		r, m := investigate(t, evidence(t, cracked), makerSays(shoptest.Says(fmt.Sprintf(around, oneLamp.Content))))
		drafts(t, r, "")
		m.Expect(calls, 1)
	}
}

func TestThinkingThatOnlyTheTotalShowsIsCounted(t *testing.T) {
	r, _ := investigate(t, evidence(t, cracked), makerSays(edited(oneLamp, `"total_tokens":0`, `"total_tokens":1450`)))
	if first, _ := lo.Find(r.Trace, func(e trace.Event) bool { return e.InputTokens > 0 }); first.OutputTokens != 450 {
		t.Errorf("%d tokens were counted", first.OutputTokens)
	}
}

func TestAnAnswerToAPromptThatOllamaCutIsNotUsed(t *testing.T) {
	read := func(a answer, tokens int) answer {
		return edited(a, `"system_fingerprint":""`, `"system_fingerprint":"fp_ollama"`, `"prompt_tokens":1000`, fmt.Sprint(`"prompt_tokens":`, tokens))
	}
	tool := shoptest.Calls("refund_policy_retrieve", "{}")
	for _, c := range []struct {
		answers []answer
		outage  ticket.Why
	}{
		{[]answer{read(tool, 3000), read(oneLamp, 3300)}, ""},
		{[]answer{read(oneLamp, 4096)}, agent.NoUsableAnswer},
		{[]answer{read(oneLamp, 2050)}, agent.NoUsableAnswer},
		{[]answer{read(tool, 3900), read(oneLamp, 2900)}, agent.NoUsableAnswer},
	} {
		r, _ := investigate(t, evidence(t, cracked), makerSays(c.answers...))
		drafts(t, r, c.outage)
	}
}

func TestTheOperatorsHeadersGoWithEveryCall(t *testing.T) {
	m := shoptest.NewModel(t, shoptest.OneLamp)
	settings := m.Settings()
	settings.Headers = map[string]string{"X-Gateway": "refunds"}
	drafts(t, model.New(settings, builtin.Maker{}).Investigate(t.Context(), evidence(t, cracked)), "")
	for _, q := range m.Questions() {
		if q.Header.Get("X-Gateway") != "refunds" {
			t.Errorf("%s got %v", q.Model, q.Header)
		}
	}
}
