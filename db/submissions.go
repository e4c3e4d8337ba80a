package db

import (
	"database/sql"
	"time"

	"github.com/refundry/refundry/domain/sha"
)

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

// BeginSubmission reports whether the caller is the first to send this form, and so the one to carry it out.
func (tx *Tx) BeginSubmission(id sha.Hash) (bool, error) {
	begun, err := Column[bool](tx,
		`INSERT INTO submissions (id, sent_at) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true`, id, tx.Now)
	return len(begun) > 0, err
}

// Submission finds a form that was sent.
func (tx *Tx) Submission(id sha.Hash) (Submission, error) {
	return First(Rows[Submission](tx,
		`SELECT ended_at, CASE WHEN ended_at > $2 THEN answer END AS answer FROM submissions WHERE id = $1`,
		id, tx.Now.Add(-AnswerLifetime)))
}

// EndSubmission stores what the first request was told.
func (tx *Tx) EndSubmission(id sha.Hash, answer []byte) error {
	return tx.Exec(`UPDATE submissions SET (ended_at, answer) = ($2, $3) WHERE id = $1`, id, tx.Now, answer)
}

// ForgetSubmission lets a form that changed nothing be sent again.
func (tx *Tx) ForgetSubmission(id sha.Hash) error {
	return tx.Exec(`DELETE FROM submissions WHERE id = $1`, id)
}

// ExpireSubmissions removes old answers, and much later the submissions themselves.
func (tx *Tx) ExpireSubmissions() error {
	err := tx.Exec(`UPDATE submissions SET answer = NULL WHERE answer IS NOT NULL AND ended_at <= $1`,
		tx.Now.Add(-AnswerLifetime))
	if err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM submissions WHERE sent_at < $1`, tx.Now.Add(-submissionLifetime))
}
