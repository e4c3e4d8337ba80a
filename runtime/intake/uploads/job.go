package uploads

import (
	"bufio"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/batch"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

const (
	// mappingTimeout is how long a file waits for a person to map its columns.
	mappingTimeout = 30 * time.Minute
	pollInterval   = 400 * time.Millisecond
	rejectsPiece   = 1 << 20
)

// job is one file that this process holds.
type job struct {
	Uploads
	id   imports.UploadID
	kind imports.Kind
	file imports.File
}

// errStopped ends a job whose row is no longer live. Unless a person stopped it, its lease ran out.
var errStopped = refusal.Of(fault.Conflict, words.Of("imports.lease_lost", nil))

func (u Uploads) work(ctx context.Context, jobs []job) {
	var ids []imports.UploadID
	for _, j := range jobs {
		ids = append(ids, j.id)
	}
	renew := func(tx *db.Tx) error { return tx.Uploads.Renew(ids) }
	stopHeartbeat := u.DB.Heartbeat(ctx, u.By.Tenant, db.UploadLease, renew)
	defer stopHeartbeat()
	for _, j := range jobs {
		var got imports.Outcome
		// A damaged file may make a library panic, and no HTTP server recovers this goroutine.
		err := batch.Safely(func() (err error) {
			got, err = j.run(ctx)
			return err
		})
		endErr := j.end(ctx, got, err)
		if endErr != nil || err != nil && fault.CodeOf(err) == fault.Internal {
			slog.Error("an import failed", "upload", j.id, "error", errors.Join(err, endErr))
		}
	}
}

func (j *job) run(ctx context.Context) (got imports.Outcome, err error) {
	mapping, err := j.await(ctx)
	if err != nil {
		return got, err
	}
	if mapping != nil {
		j.file.Mappings = []imports.Mapping{*mapping}
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var reportedAt time.Time
	j.file.Progress = func(records, percent int) {
		if time.Since(reportedAt) < pollInterval {
			return
		}
		reportedAt = time.Now()
		err := j.change(ctx, j.id, func(_ *db.Tx, row *imports.Upload) error {
			row.Read, row.Percent = records, percent
			return nil
		})
		if fault.CodeOf(err) == fault.Conflict {
			stop(errStopped)
		}
	}
	n := 0
	rejects := bufio.NewWriterSize(writerFunc(func(piece []byte) error {
		n++
		return j.as(ctx, func(tx *db.Tx) error { return tx.Uploads.AddRejects(j.id, n, piece) })
	}), rejectsPiece)
	j.file.Rejects = rejects
	got, err = j.Import(running, j.kind, j.file)
	if cause := context.Cause(running); err != nil && cause != nil {
		err = cause
	}
	// The rejected rows are stored even after a failure.
	if flushErr := rejects.Flush(); flushErr != nil {
		return got, flushErr
	}
	return got, err
}

type writerFunc func([]byte) error

func (w writerFunc) Write(p []byte) (int, error) { return len(p), w(p) }

func (j *job) end(ctx context.Context, got imports.Outcome, failure error) error {
	return j.as(ctx, func(tx *db.Tx) error {
		row, err := tx.Uploads.Get(db.ForUpdate, j.id)
		switch {
		case err != nil:
			return err
		case row.State == imports.Stopped && (failure == nil || errors.Is(failure, errStopped)):
			got.Why = row.Outcome.Why
		case failure != nil:
			row.State, got.Why = imports.Stopped, imports.Why(failure)
		default:
			row.State = imports.Done
		}
		row.Outcome = got
		return tx.Uploads.Save(row)
	})
}
