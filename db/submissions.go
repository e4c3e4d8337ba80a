package db

import (
	"database/sql"
	"time"

	"github.com/refundry/refundry/domain/sha"
)

// SubmissionStore keeps the forms that were sent, so that each acts once.
type SubmissionStore struct{ tx *Tx }

const (
	// AnswerLifetime is short, because an answer may show a token or a password link.
	AnswerLifetime = 10 * time.Minute
	// submissionLifetime is how long a form that is sent again is known as a repeat.
	submissionLifetime = 30 * 24 * time.Hour
)

// Submission is a form of the console that was sent.
type Submission struct {
	// EndedAt is null while its first request runs, and stays so if that process died.
	EndedAt sql.NullTime `db:"ended_at"`
	// Answer is encrypted. It is empty if the request failed, or ended too long ago.
	Answer []byte `db:"answer"`
}

// Begin reports whether the caller is the first to send this form, and so the one to carry it out.
func (s SubmissionStore) Begin(id sha.Hash) (bool, error) {
	begun, err := Column[bool](s.tx,
		`INSERT INTO submissions (id, sent_at) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true`, id, s.tx.Now)
	return len(begun) > 0, err
}

// Get finds a form that was sent.
func (s SubmissionStore) Get(id sha.Hash) (Submission, error) {
	return First(Rows[Submission](s.tx,
		`SELECT ended_at, CASE WHEN ended_at > $2 THEN answer END AS answer FROM submissions WHERE id = $1`,
		id, s.tx.Now.Add(-AnswerLifetime)))
}

// End stores what the first request was told.
func (s SubmissionStore) End(id sha.Hash, answer []byte) error {
	return s.tx.Exec(`UPDATE submissions SET (ended_at, answer) = ($2, $3) WHERE id = $1`, id, s.tx.Now, answer)
}

// Forget lets a form that changed nothing be sent again.
func (s SubmissionStore) Forget(id sha.Hash) error {
	return s.tx.Exec(`DELETE FROM submissions WHERE id = $1`, id)
}

// Expire removes old answers, and much later the submissions themselves.
func (s SubmissionStore) Expire() error {
	err := s.tx.Exec(`UPDATE submissions SET answer = NULL WHERE answer IS NOT NULL AND ended_at <= $1`,
		s.tx.Now.Add(-AnswerLifetime))
	if err != nil {
		return err
	}
	return s.tx.Exec(`DELETE FROM submissions WHERE sent_at < $1`, s.tx.Now.Add(-submissionLifetime))
}
