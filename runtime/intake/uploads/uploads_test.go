package uploads_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/intake/uploads"
)

type importer struct {
	*shoptest.Shop
	uploads.Uploads
}

func newShop(t *testing.T) importer {
	t.Parallel()
	s := shoptest.New(t)
	return importer{s, uploads.Uploads{DB: s.DB, By: s.Support.By}}
}

// held is a file that says when it is let go.
type held struct {
	io.ReaderAt
	closed chan struct{}
}

func (h held) Close() error { close(h.closed); return nil }

func (s importer) send(kind imports.Kind, text string) <-chan struct{} {
	file := held{strings.NewReader(text), make(chan struct{})}
	_, refusal := s.Start(s.Context(), []uploads.Sent{{Kind: kind, Name: "file.csv", Size: int64(len(text)), Content: file}})
	s.Must(refusal)
	return file.closed
}

func (s importer) in(work func(*db.Tx) error) { s.Must(s.Shop.DB.As(s.Context(), s.ID, work)) }

func (s importer) latest() (u imports.Upload) {
	s.in(func(tx *db.Tx) (err error) {
		if u, err = db.First(tx.Uploads.Latest(1)); err == nil {
			u, err = tx.Uploads.Get(db.ForReading, u.ID)
		}
		return err
	})
	return u
}

// quoted is all that is stored of uploads.
func (s importer) quoted() (text string) {
	s.in(func(tx *db.Tx) error {
		rows, err := db.Column[string](tx, `SELECT u::text FROM uploads u UNION ALL SELECT convert_from(content, 'UTF8') FROM rejects`)
		text = strings.Join(rows, "\n")
		return err
	})
	return text
}

const helpdesk = "Case ID,Requester email,Created,Message\n1,ana@example.com,2026-03-08,Card 4242 4242 4242 4242\n2,sam@example.com,soon,Card 4242424242424242\n"

func TestAnUploadStoresNoCardNumberAndIsSoonForgotten(t *testing.T) {
	s := newShop(t)
	closed := s.send(imports.OfTickets, helpdesk)
	asking, sampled := s.latest(), s.quoted()
	neighbour := s.Neighbour(shop.Tenant{ID: "other"})
	s.Refused(uploads.Uploads{DB: neighbour.DB, By: neighbour.Support.By}.Confirm(t.Context(), asking.ID, *asking.Mapping), fault.NotFound, "")
	s.Must(s.Uploads.Confirm(t.Context(), asking.ID, *asking.Mapping))
	<-closed
	if done := s.latest(); done.State != imports.Done || done.Outcome.Added != 1 || done.Outcome.Rejected != 1 || done.Sample != nil {
		t.Fatalf("got %+v", done)
	}
	for _, text := range []string{sampled, s.quoted()} {
		if !strings.Contains(text, "sam@example.com") || strings.Count(text, "4242") != strings.Count(text, "•••• 4242") {
			t.Errorf("the rows are missing, or a card number is stored:\n%s", text)
		}
	}
	if s.in(func(tx *db.Tx) error { return tx.Uploads.Forget() }); strings.Contains(s.quoted(), "soon") || s.latest().Outcome.Added != 1 {
		t.Errorf("after an erasure there is %s", s.quoted())
	}
	<-s.send(imports.OfTickets, helpdesk) // by the kept mapping
	if s.Pass(db.UploadKept + time.Minute); s.quoted() != "" {
		t.Errorf("a day later there is %s", s.quoted())
	}
}

func TestAnUploadWhoseServerIsGoneSaysThatItWasCutShort(t *testing.T) {
	s := newShop(t)
	s.in(func(tx *db.Tx) error {
		return tx.Uploads.Add([]imports.Upload{{ID: "imp_1", Kind: imports.OfOrders, Name: "orders.csv", State: imports.Running}})
	})
	before := s.latest().State
	if s.Tick(db.UploadLease); before != imports.Running || s.latest().State != imports.CutShort {
		t.Errorf("it was %s, and is %s", before, s.latest().State)
	}
}

func TestAStoppedUploadIsLetGoUnread(t *testing.T) {
	s := newShop(t)
	closed := s.send(imports.OfTickets, helpdesk)
	s.Must(s.Stop(t.Context(), s.latest().ID))
	<-closed
	if u := s.latest(); u.State != imports.Stopped || u.Outcome.Records() > 0 || u.Sample != nil {
		t.Errorf("got %+v", u)
	}
}

func TestImportingAgainForgetsNeitherADeliveryNorOurRefund(t *testing.T) {
	s := newShop(t)
	ledger := s.Connect()
	const orders = "order,email,currency,payment_status,refunded,title,quantity,unit_price,total,shipped_at\nord_1,ana@example.com,USD,paid,0,Lamp,1,60,60,2026-03-02\n"
	<-s.send(imports.OfOrders, orders)
	<-s.send(imports.OfTracking, "order,status,at\nord_1,delivered,2026-03-05\nord_9,lost,\n")
	if got := s.latest().Outcome; got.Updated != 1 || got.Rejected != 1 || got.Rejections[0].Line != 3 {
		t.Fatalf("got %+v", got)
	}
	tk := s.Request("T-1", policy.Damaged, nil).Approve()
	<-s.send(imports.OfOrders, strings.Replace(orders, "2026-03-02", "2026-03-03", 1))
	o := tk.Load().Order.Merged()
	if s.latest().Outcome.Updated != 1 || o.Shipments[0].Status != order.Delivered || o.Balance().Refundable() != 0 {
		t.Errorf("the order is %+v", o)
	}
	ledger.Expect(t, "60.00")
}
