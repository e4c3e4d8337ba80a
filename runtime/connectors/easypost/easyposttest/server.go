// Package easyposttest is a stand-in for EasyPost, written from its API reference. Only tests import it.
package easyposttest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/refundry/refundry/runtime/connectors"
)

const (
	key    = "EZTK_test"
	secret = "tracking secret"
)

// Address is one end of a shipment.
type Address struct {
	Name, Street1, City, Zip, Country string
}

// Shipment is what the server knows of one. Its parcel goes From one address To another.
type Shipment struct {
	ID, Tracking, Status, Refund string
	From, To                     Address
	// Price is that of the rate that was bought, if one was.
	Price string
}

// Fault is a way in which one call goes wrong.
type Fault struct {
	// Status is the answer. With AfterActing, the call has had its effect first.
	Status      int
	AfterActing bool
}

// Server sells labels at two rates.
type Server struct {
	Values connectors.Values

	mu        sync.Mutex
	shipments []*Shipment
	rates     map[string]string
	faults    map[string][]Fault
	events    int
}

// New starts one.
func New(t testing.TB) *Server {
	s := &Server{rates: map[string]string{"rate_express": "46.85", "rate_ground": "7.47"}, faults: map[string][]Fault{}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v2/shipments", s.api("list", func(*http.Request, *Shipment) (*Shipment, int) {
		return &Shipment{}, http.StatusOK
	}))
	routes.HandleFunc("POST /v2/shipments", s.api("create", s.create))
	routes.HandleFunc("GET /v2/shipments/{id}", s.api("get", func(_ *http.Request, known *Shipment) (*Shipment, int) {
		return known, http.StatusOK
	}))
	routes.HandleFunc("POST /v2/shipments/{id}/buy", s.api("buy", s.buy))
	routes.HandleFunc("POST /v2/shipments/{id}/refund", s.api("refund", refund))
	routes.HandleFunc("GET /files/{id}", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the API key was sent to the host of the label's file")
		}
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 40, 60)))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	s.Values = connectors.Values{"url": server.URL, "api-key": key, "webhook-secret": secret}
	return s
}

func (s *Server) api(name string, act func(*http.Request, *Shipment) (*Shipment, int)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var fault Fault
		if queued := s.faults[name]; len(queued) > 0 {
			fault, s.faults[name] = queued[0], queued[1:]
		}
		at := slices.IndexFunc(s.shipments, func(known *Shipment) bool { return known.ID == r.PathValue("id") })
		var shipment *Shipment
		if at >= 0 {
			shipment = s.shipments[at]
		}
		var status int
		switch user, _, _ := r.BasicAuth(); {
		case user != key:
			status = http.StatusUnauthorized
		case r.PathValue("id") != "" && at < 0:
			status = http.StatusNotFound
		case fault.Status == 0 || fault.AfterActing:
			shipment, status = act(r, shipment)
		}
		if fault.Status != 0 {
			status = fault.Status
		}
		w.WriteHeader(status)
		if status/100 == 2 {
			_ = json.NewEncoder(w).Encode(s.describe(shipment))
		}
	}
}

func (s *Server) create(r *http.Request, _ *Shipment) (*Shipment, int) {
	var sent struct {
		Shipment struct {
			To       Address `json:"to_address"`
			From     Address `json:"from_address"`
			IsReturn bool    `json:"is_return"`
			Parcel   struct{ Weight float64 }
		}
	}
	err := json.NewDecoder(r.Body).Decode(&sent)
	asked := sent.Shipment
	if err != nil || asked.Parcel.Weight <= 0 || asked.To.Zip == "" || asked.From.Zip == "" {
		return nil, http.StatusUnprocessableEntity
	}
	made := &Shipment{ID: fmt.Sprint("shp_", len(s.shipments)+1), From: asked.From, To: asked.To}
	if asked.IsReturn {
		made.From, made.To = made.To, made.From
	}
	s.shipments = append(s.shipments, made)
	return made, http.StatusCreated
}

func (s *Server) buy(r *http.Request, known *Shipment) (*Shipment, int) {
	var sent struct{ Rate struct{ ID string } }
	if json.NewDecoder(r.Body).Decode(&sent) != nil || known.Price != "" || s.rates[sent.Rate.ID] == "" {
		return nil, http.StatusUnprocessableEntity
	}
	known.Price, known.Status = s.rates[sent.Rate.ID], "unknown"
	known.Tracking = fmt.Sprintf("94055001054402%08d", slices.Index(s.shipments, known)+1)
	return known, http.StatusOK
}

func refund(_ *http.Request, known *Shipment) (*Shipment, int) {
	if known.Price == "" || known.Refund == "submitted" {
		return nil, http.StatusUnprocessableEntity
	}
	known.Refund = "submitted"
	return known, http.StatusOK
}

type object = map[string]any

func (s *Server) describe(known *Shipment) object {
	rate := func(id, price string) object {
		return object{"id": id, "carrier": "USPS", "rate": price, "currency": "USD"}
	}
	rates := []object{rate("rate_express", s.rates["rate_express"]), rate("rate_ground", s.rates["rate_ground"])}
	described := object{
		"id": known.ID, "selected_rate": nil, "postage_label": nil, "tracker": nil, "tracking_code": nil,
		"rates": rates, "refund_status": nil,
	}
	if known.Price != "" {
		described["selected_rate"] = rate("", known.Price)
		described["tracking_code"] = known.Tracking
		described["tracker"] = known.tracker()
		described["postage_label"] = object{"label_url": s.Values["url"] + "/files/" + known.ID}
	}
	if known.Refund != "" {
		described["refund_status"] = known.Refund
	}
	return described
}

func (known *Shipment) tracker() object {
	return object{"object": "Tracker", "tracking_code": known.Tracking, "status": known.Status, "shipment_id": known.ID}
}

// Fail makes the next calls of one kind go wrong: create, get, buy or refund.
func (s *Server) Fail(call string, faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[call] = append(s.faults[call], faults...)
}

// Charge changes the lower rate.
func (s *Server) Charge(price string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rates["rate_ground"] = price
}

// Bought lists the shipments that have a label.
func (s *Server) Bought() (bought []Shipment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.shipments {
		if known.Price != "" {
			bought = append(bought, *known)
		}
	}
	return bought
}

// Scan gives a shipment's parcel a status, and returns the webhook that tells of it.
func (s *Server) Scan(id, status string) (http.Header, []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.shipments[slices.IndexFunc(s.shipments, func(known *Shipment) bool { return known.ID == id })]
	known.Status = status
	s.events++
	event := object{"id": fmt.Sprint("evt_", s.events), "description": "tracker.updated", "result": known.tracker()}
	body, _ := json.Marshal(event)
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return http.Header{"X-Hmac-Signature": {fmt.Sprintf("hmac-sha256-hex=%x", mac.Sum(nil))}}, body
}
