package db

import (
	"time"

	"github.com/refundry/refundry/domain/money"
)

// Waiting is what waits for finance, and who that is.
type Waiting struct {
	Approvals []struct {
		Currency money.Currency `json:"currency"`
		Count    int            `json:"count"`
		Total    money.Amount   `json:"total"`
		Expires  time.Time      `json:"expires"`
	} `json:"approvals"`
	ToPay      int      `json:"to_pay"`
	Recipients []string `json:"recipients"`
}

// WaitingForFinance counts it.
func (s PaymentStore) WaitingForFinance() (Waiting, error) {
	return Document[Waiting](s.tx, `SELECT json_build_object(
		'approvals', (SELECT json_agg(w ORDER BY currency) FROM (
			SELECT currency, count(*), sum(amount) AS total, min(expires_at) AS expires
			FROM approvals WHERE status = 'pending' AND approver = 'finance' GROUP BY 1) w),
		'to_pay', (SELECT count(*) FROM steps WHERE money AND with_person),
		'recipients', (SELECT json_agg(email ORDER BY email) FROM users WHERE tenant = $1 AND 'finance' = ANY(roles)))`,
		s.tx.Tenant.ID)
}
