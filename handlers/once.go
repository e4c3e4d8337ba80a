package handlers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/views"
)

const (
	// maxFormID keeps the cookie, which passes the id on, within what a browser stores.
	maxFormID = 100
	// maxFormTime bounds the work of a form whose sender may have gone.
	maxFormTime = 10 * time.Minute
	// A repeat asks every repeatPoll whether the first request has ended, for at most maxRepeatWait.
	repeatPoll    = 50 * time.Millisecond
	maxRepeatWait = time.Minute
	// doubleClickTime parts a slip of the hand from someone who means to do the same thing again, and must be told.
	doubleClickTime = 10 * time.Second
)

var errSentBefore = fault.Conflict.Errorf("This form was sent before, and is not carried out twice. " +
	"Look at what became of it. If it is still needed, send it from a fresh page.")

// Once lets the first request with a form's id and content act, and gives every later one the same answer.
// That answer is always a redirect. A refusal or a preview changed nothing, so it is drawn at once and forgotten.
func Once(handle Handler) Handler {
	return func(r *Request) error {
		if r.field(views.OnceField) == "" {
			return handle(r)
		}
		if len(r.field(views.OnceField)) > maxFormID {
			return fault.Invalid.Errorf("The form could not be read.")
		}
		sent, err := r.submission()
		if err != nil {
			return err
		}

		waiting, cancel := context.WithTimeout(r.Ctx(), maxRepeatWait)
		defer cancel()
		for {
			first, err := r.begin(sent)
			if err != nil {
				return err
			}
			if first {
				return r.carryOut(sent, handle)
			}
			stored, err := r.DB.Lookup(r.Ctx()).Submissions.Get(sent.id())
			if err != nil && !errors.Is(err, db.ErrNotFound) {
				return err
			}
			if stored.EndedAt.Valid {
				return r.repeat(sent, stored)
			}
			select {
			case <-waiting.Done():
				return errSentBefore
			case <-time.After(repeatPoll):
			}
		}
	}
}

// record writes to the submissions even if the sender has gone, since a repeat may be waiting for that.
func (r *Request) record(write func(*db.Tx) error) error {
	return r.DB.Global(context.WithoutCancel(r.Ctx()), write)
}

func (r *Request) begin(sent submission) (first bool, err error) {
	err = r.record(func(tx *db.Tx) error {
		first, err = tx.Submissions.Begin(sent.id())
		return err
	})
	return first, err
}

// carryOut runs the handler for the first request of a submission, and stores its answer.
func (r *Request) carryOut(sent submission, handle Handler) error {
	page, err := r.runToEnd(handle)
	switch {
	case err != nil && fault.CodeOf(err) == fault.Internal:
		// Nobody knows how far it got, so it stays on record, with no answer.
		return errors.Join(err, r.record(func(tx *db.Tx) error { return tx.Submissions.End(sent.id(), nil) }))
	case err != nil || r.changedNothing:
		return errors.Join(err, r.record(func(tx *db.Tx) error { return tx.Submissions.Forget(sent.id()) }))
	case page == "":
		return r.store(sent, answer{Location: r.Response().Header().Get(echo.HeaderLocation)})
	}
	if err := r.store(sent, answer{Location: sent.resultURL(), Page: page}); err != nil {
		// The work is done, and the page may hold a secret that cannot be had again.
		return errors.Join(err, r.HTML(http.StatusOK, page))
	}
	return r.Redirect(http.StatusSeeOther, sent.resultURL())
}

// runToEnd returns the result page that the handler drew, if it drew one. At a second click a browser drops its
// first request, which must not stop the work halfway.
func (r *Request) runToEnd(handle Handler) (string, error) {
	// The next page names the form, so that static/unsent.js lets go of its text.
	r.keep("sent", r.field(views.OnceField))
	request := r.Request()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(request.Context()), maxFormTime)
	defer cancel()
	r.SetRequest(request.WithContext(ctx))
	defer r.SetRequest(request)
	r.result = new(strings.Builder)
	err := handle(r)
	return r.result.String(), err
}

func (r *Request) store(sent submission, a answer) error {
	a.Session = map[string]string{}
	for name, value := range r.session().Values {
		a.Session[fmt.Sprint(name)] = fmt.Sprint(value)
	}
	encrypted, err := sent.encrypt(a)
	if err != nil {
		return err
	}
	return r.record(func(tx *db.Tx) error { return tx.Submissions.End(sent.id(), encrypted) })
}

// repeat gives the first request's answer again, with its cookie, which a browser that dropped it never got.
func (r *Request) repeat(sent submission, stored db.Submission) error {
	first, err := sent.decrypt(stored.Answer)
	if err != nil {
		return err
	}
	if first == nil || first.Location == "" {
		return errSentBefore
	}
	if first.Page != "" {
		return r.Redirect(http.StatusSeeOther, first.Location)
	}
	clear(r.session().Values)
	for name, value := range first.Session {
		r.keep(name, value)
	}
	if r.DB.Clock().Sub(stored.EndedAt.Time) > doubleClickTime {
		return r.redirect(first.Location, "This form was sent before, so nothing was done again.")
	}
	return r.redirect(first.Location, r.recall("flash"))
}
