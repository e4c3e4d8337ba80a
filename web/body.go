package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/handlers"
)

const (
	// smallBody is the largest body that is handled at once, in memory. Sign-ins and single API calls are far below it.
	smallBody = 64 << 10
	// minProgress is how much of a body must arrive within each stallTime.
	minProgress = 16 << 10
)

// bodies receives each request's body whole before its handler runs. A large one waits in a temporary file,
// so that a slow sender holds neither memory nor a turn.
type bodies struct {
	shops, strangers *quota
	turns            *turns
}

func newBodies() *bodies {
	return &bodies{
		shops:     newQuota(diskPerShop, diskForShops),
		strangers: newQuota(diskPerStranger, diskForStrangers),
		turns:     newTurns(),
	}
}

// receive replaces the request's body with one that has arrived, of at most limit bytes, and then runs handle.
func (b *bodies) receive(r *handlers.Request, limit int64, handle func() error) error {
	request := r.Request()
	if request.ContentLength == 0 {
		return handle()
	}
	if request.ContentLength > limit {
		return errTooLarge(limit)
	}
	body := &arrivingBody{
		reader:     http.MaxBytesReader(r.Response(), request.Body, limit),
		connection: http.NewResponseController(r.Response()),
	}
	start, err := io.ReadAll(io.LimitReader(body, smallBody+1))
	if err != nil {
		return err
	}
	if len(start) > smallBody {
		return b.receiveLarge(r, io.MultiReader(bytes.NewReader(start), body), handle)
	}
	request.Body = io.NopCloser(bytes.NewReader(start))
	return handle()
}

func (b *bodies) receiveLarge(r *handlers.Request, body io.Reader, handle func() error) error {
	file, err := os.CreateTemp("", "refundry-body")
	if err != nil {
		return fmt.Errorf("hold a large request: %w", err)
	}
	defer file.Close()
	// The file may hold card numbers. Once it has no name, it cannot outlive the process.
	if err := os.Remove(file.Name()); err != nil {
		return fmt.Errorf("hold a large request: %w", err)
	}
	spool := &spool{file: file, quota: b.shops, sender: string(r.Person.Tenant)}
	if r.Person.Tenant == "" {
		spool.quota = b.strangers
		spool.sender = r.RealIP()
	}
	defer spool.release()
	size, err := io.Copy(spool, body)
	if err != nil {
		return err
	}

	endTurn, err := b.turns.take(r.Ctx(), r.Person.Tenant, size)
	if err != nil {
		return err
	}
	defer endTurn()
	// The work is done once the answer begins. The turn ends then, so that a slow reader does not block others.
	r.Response().Before(endTurn)
	r.Request().Body = io.NopCloser(io.NewSectionReader(file, 0, size))
	return handle()
}

// spool writes to a file within its sender's quota. Only bytes that have arrived count, not a length that is promised.
type spool struct {
	file   *os.File
	quota  *quota
	sender string
	taken  int64
}

func (s *spool) Write(p []byte) (int, error) {
	if err := s.quota.take(s.sender, int64(len(p))); err != nil {
		return 0, err
	}
	s.taken += int64(len(p))
	return s.file.Write(p)
}

func (s *spool) release() { s.quota.giveBack(s.sender, s.taken) }

// arrivingBody extends the connection's deadline while the body keeps arriving, and turns read errors into refusals.
type arrivingBody struct {
	reader     io.Reader
	connection *http.ResponseController
	// progress is how many bytes came since the deadline was last moved.
	progress int
}

func (b *arrivingBody) Read(p []byte) (int, error) {
	n, err := b.reader.Read(p)
	if err != nil {
		return n, refusalOfBody(err)
	}
	b.progress += n
	if b.progress >= minProgress {
		b.progress = 0
		// If this fails the connection is gone, which the next read reports.
		_ = b.connection.SetReadDeadline(time.Now().Add(stallTime))
	}
	return n, nil
}

func refusalOfBody(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errTooLarge(tooLarge.Limit)
	}
	switch {
	case errors.Is(err, io.EOF):
		return io.EOF
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fault.TooSlow.Errorf("The request stopped arriving, so nothing of it was taken. Send it again.")
	}
	return fault.Invalid.Errorf("The request broke off, so nothing of it was taken. Send it again.")
}

func errTooLarge(limit int64) error {
	if limit < 1<<20 {
		return fault.TooLarge.Errorf("This request is larger than %d KiB.", limit>>10)
	}
	return fault.TooLarge.Errorf("This request is larger than %d MiB.", limit>>20)
}
