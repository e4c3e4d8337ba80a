package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// ParcelScanned is a carrier's news of the parcel with a tracking number. News that is repeated or late is ignored.
type ParcelScanned struct {
	Tracking string
	Stage    ParcelStage
}

func (e ParcelScanned) apply(r *Record) error {
	parcel := &r.Handling.Parcel
	ours := e.Tracking != "" && PlainCode(e.Tracking) == PlainCode(parcel.Label.Tracking)
	if !ours || e.Stage == parcel.Stage || parcel.Stage == Arrived {
		return nil
	}
	auditChange(r, shop.TheRuntime, "parcel.scanned", nil, string(parcel.Stage), string(e.Stage))
	if parcel.Stage == "" {
		parcel.Scanned = r.Expected()
		r.Handling.WaitingSince = r.Now
		r.Handling.Reminded = true
	}
	parcel.Stage, parcel.At = e.Stage, r.Now
	reminding := r.Last(func(a *Action) bool { return a.Notice == notice.Reminder && a.Pending() }) != nil
	switch waits := r.Why == ForReturn || r.Why == NeverReturned || r.Why == ReturnOverdue || reminding; {
	case e.Stage == Astray && (waits || r.Why == ForOldGoods):
		dropActions(r)
		escalate(r, ReturnOverdue, parcel.Words())
	case waits:
		tryRerun(r) // a clause may give the remedy now
	}
	return nil
}

// ParcelOpened is what the warehouse found of the units that a ticket expects. Those that it does not name are missing.
type ParcelOpened struct {
	By             shop.Person
	Sound, Damaged order.Units
	Note           string
	Photos         []Attachment
	// Request is what the last run read.
	Request quote.Request
}

func (e ParcelOpened) apply(r *Record) error {
	expected := r.Expected()
	found := order.Units{}
	found.Add(e.Sound)
	found.Add(e.Damaged)
	if len(expected) == 0 || !expected.Covers(found) {
		return fault.Conflict.Errorf("These goods are no longer expected. Someone may have received them already.")
	}
	// Goods that the customer sends back because they are damaged are as they should be.
	rejected := e.Damaged.Less(e.saidToBeDamaged(r))
	if err := e.record(r, found.Less(rejected), rejected); err != nil {
		return err
	}
	r.Handling.Parcel.Opened = true
	addNote(r, e.By.ID, e.Note)
	keepOurs(r, e.Photos...)

	missing := expected.Less(found)
	if len(rejected)+len(missing) == 0 {
		audit(r, e.By.ID, "parcel.opened", nil, "in_order")
		refresh(r)
		return nil
	}
	audit(r, e.By.ID, "parcel.opened", nil, "not_in_order")
	if remedy := r.Last((*Action).Stoppable); remedy != nil {
		stopPayment(r, e.By.ID, remedy, StoppedByPerson)
	}
	drop(r, e.By.ID, func(a *Action) bool { return a.Pending() && a.Notice != notice.Correction })
	escalate(r, ParcelFaulty, faults(r.Order.Snapshot, rejected, missing))
	follow(r)
	return nil
}

func (e ParcelOpened) saidToBeDamaged(r *Record) order.Units {
	units := order.Units{}
	for _, item := range e.Request.ItemsOn(r.Order.Snapshot) {
		if item.Reason == policy.Damaged {
			units[item.Line] += item.Quantity
		}
	}
	return units
}

// record adds the parcel's units to what has come back of the order.
func (e ParcelOpened) record(r *Record, received, rejected order.Units) error {
	if len(received)+len(rejected) == 0 {
		return nil
	}
	merged := r.Order.Merged()
	total := merged.Returned()
	total.Received.Add(received)
	total.Rejected.Add(rejected)
	newID := func() order.ReturnID { return NewID[order.ReturnID]("ret", r.Now) }
	returns, err := merged.ReturnsUpTo(total, newID, r.Now)
	if err != nil {
		return err
	}
	// Someone who cannot approve or propose a remedy is an independent witness, so the standing rule may act on
	// their word. Anyone else has had a hand in it.
	witness := !e.By.Is(slices.Concat(Handlers, []gate.Role{gate.Finance})...)
	fact := FactEntered{By: e.By.ID, Audit: "fact.return", Fact: order.Typed{Returns: returns}, witnessed: witness}
	return fact.enter(r)
}

func faults(o order.Order, damaged, missing order.Units) words.Text {
	var found []words.Text
	if len(damaged) > 0 {
		found = append(found, words.Of("parcel.damaged", words.Args{"goods": words.Plain(o.List(damaged))}))
	}
	if len(missing) > 0 {
		found = append(found, words.Of("parcel.missing", words.Args{"goods": words.Plain(o.List(missing))}))
	}
	return words.Sentences(found...)
}
