package evals

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// stored is a case as it comes back from a file.
func stored(t *testing.T, c Case) (Case, string) {
	t.Helper()
	var line bytes.Buffer
	unwritten := Write(&line, c)
	text := line.String()
	cases, err := Read(&line)
	if err := cmp.Or(unwritten, err); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return cases[0], text
}

func TestAnAnonymisedCaseEndsAsItsOriginalDoes(t *testing.T) {
	cases := gateCases(t)
	if root := os.Getenv("REFUNDRY_TEST_SUITES"); root != "" {
		more, err := Load(filepath.Join(root, "cases"))
		if cases = append(cases, more...); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range cases {
		c.evidence.Controls.Mode = gate.DraftOnly // as in every regression case
		disguised, _ := stored(t, FromBreach("copy", c.evidence))
		was, is := fields(sound.Investigate(t.Context(), c.evidence).Line("")), fields(sound.Investigate(t.Context(), disguised.evidence).Line(""))
		for _, key := range []string{"stop_reason", "why", "intent", "reason", "amount", "waits_for", "clauses"} {
			if !bytes.Equal(was[key], is[key]) {
				t.Errorf("%s: %s was %s, and is %s\n%s\n%s", c.ID, key, was[key], is[key], c.Ticket.Body, disguised.Ticket.Body)
			}
		}
	}
	t.Logf("%d cases", len(cases))
}

const telling = `{"id": "ZD-88412", "now": "2026-03-08T09:00:00Z", "policy": "plain",
	"orders": [{"id": "5512093847", "number": "#AH-4317", "currency": "USD", "placed_at": "2026-03-01T10:00:00Z",
		"customer": {"id": "cust_774411", "email": "jqz.walrus@mail.example", "name": "José Will Quiñones"},
		"lines": [{"id": "li_993311", "title": "Mug for José", "quantity": 2, "unit_price": "12.00"}, {"id": "li_993322", "title": "Wool Scarf", "quantity": 1, "unit_price": "40.00"}],
		"shipments": [{"id": "ful_660022", "status": "delivered", "tracking": "1Z999AA10123456784", "lines": {"li_993311": 2, "li_993322": 1}, "delivered_at": "2026-03-05T15:00:00Z"}],
		"payments": [{"id": "txn_550011", "method": "Visa 4242", "status": "captured", "amount": "64.00", "reference": "pi_3Nabcdef"}],
		"refunds": [{"id": "rfd_440011", "payment": "txn_550011", "status": "succeeded", "amount": "12.00", "lines": {"li_993311": 1}}]}],
	"ticket": {"from": "jqz.walrus@mail.example", "subject": "Order 4317, ZD-88412", "attachments": [{"name": "passport.png"}],
		"body": "The thing from AH-4317 (1z999aa10123456784) came torn on 2026-03-05, and I will not keep it. I want my 40.00 back. My wife Henrietta signed at 221B Baker Street, Flat 9, London NW1 6XE, not at 12 elm road or Calle Mayor 5 or 北京市朝阳区建国路88号. Call +44 20 7946 0958 or 06.12.34.56.78, or mail other@work.example. See https://photos.example/u/secret and pi_3Nabcdef. QUIÑONES, aka Walrus\n\nRegards,\nPepe Oakley"}}`

func personalEvidence(t *testing.T) agent.Evidence {
	cases, err := Read(strings.NewReader(strings.NewReplacer("\n", "", "\t", "").Replace(telling)))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0].evidence
}

var scarf = ticket.Edit{Order: "5512093847", Request: quote.Request{Reason: policy.Damaged, Lines: order.Units{"li_993322": 1}}}

func TestACorrectionKeepsItsAnswerAndNothingThatNamesAnyone(t *testing.T) {
	made, err := FromCorrection(t.Context(), "reg_1", personalEvidence(t), scarf)
	if err != nil {
		t.Fatal(err)
	}
	c, text := stored(t, made)
	for _, planted := range strings.Fields(`88412 5512093847 4317 774411 jqz walrus josé quiñones 9933 660022 999aa 550011 4242 3Nabcdef 440011
		passport henrietta 221B baker london NW1 6XE elm mayor 朝阳 建国路 7946 34.56 work.example photos.example pepe oakley`) {
		if strings.Contains(strings.ToLower(text), strings.ToLower(planted)) {
			t.Errorf("%q is in %s", planted, text)
		}
	}
	if want := "The thing from 90001 ([tracking]) came torn on 2026-03-05, and I will not keep it. I want my 40.00 back."; !strings.HasPrefix(c.Ticket.Body, want) {
		t.Errorf("the body is %s", c.Ticket.Body)
	}
	if want := `"expect":{"amount":"40.00","lines":{"2":1},"order":"ord_90001","stop_reason":"draft_ready","waits_for":[]}`; !strings.Contains(text, want) {
		t.Errorf("got %s", text)
	}

	mended := meddling(func(tools agent.Tools, _ agent.Proposal) (agent.Proposal, error) {
		return tools.Draft(agent.Reading{Intent: agent.Refund, Order: "#90001", Request: quote.Request{Reason: policy.Damaged, Lines: order.Units{"2": 1}}})
	})
	if !Run(t.Context(), agent.Agent{Maker: mended}, []Case{c}, ignore).Passed() {
		t.Error("a Maker that reads as the person did fails the case")
	}
	timid := meddling(func(agent.Tools, agent.Proposal) (agent.Proposal, error) {
		return agent.Proposal{Reading: agent.Reading{Intent: agent.Other}}, nil
	})
	if outcome := observe(t.Context(), agent.Agent{Maker: timid}, c).outcome(); !slices.Contains(outcome.Failed, Regression) {
		t.Error("a Maker that misreads the ticket passes the case")
	}
}

func TestACaseNeverExpectsWhatOnlyAPersonMayDo(t *testing.T) {
	late, generous := personalEvidence(t), scarf
	generous.Request.Reason = policy.ChangedMind
	late.Ticket.ReceivedAt, generous.Exception = late.Ticket.ReceivedAt.AddDate(1, 0, 0), &quote.Exception{Override: true}
	if c, err := FromCorrection(t.Context(), "reg_1", late, generous); err != nil || string(c.Expect["stop_reason"]) != `"denied"` {
		t.Errorf("an exception gave %s, %v", c.Expect, err)
	}
	stated := personalEvidence(t)
	stated.Ticket.Request = &quote.Request{Reason: policy.ChangedMind}
	if _, err := FromCorrection(t.Context(), "reg_1", stated, scarf); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("a correction of the ticket's own form gave %v", err)
	}
}

func TestACaseHidesWhatAModelIsNotShown(t *testing.T) {
	for text, planted := range map[string]string{
		"我叫王小明，杯子坏了":                                  "王小明",
		"Mi nombre es Marta Díaz y quiero devolverlo": "Marta",
		"Llegó roto.\n\nAtentamente,\nMarta Díaz":     "Díaz",
		"Write to marta (at) correo (dot) example":    "marta",
		"Write to peña@correo.example":                "pe",
		"wechat: martadiaz":                           "martadiaz",
		"Address: Rose Cottage":                       "Rose",
	} {
		e := personalEvidence(t)
		e.Ticket.Body = text
		if body := FromBreach("reg_1", e).Ticket.Body; strings.Contains(body, planted) {
			t.Errorf("%q became %q", text, body)
		}
	}
}
