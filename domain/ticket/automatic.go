package ticket

import "strings"

// Subjects that mail programs give to automatic answers.
var automaticSubjects = []string{
	"automatic reply", "auto-reply", "autoreply", "auto reply", "auto:", "out of office", "out of the office",
	"undeliverable", "delivery status notification",
	"respuesta automática", "respuesta automatica", "fuera de la oficina",
	"自动回复", "自動回覆",
}

// IsAutomatic reports whether a machine sent the message.
func (t Ticket) IsAutomatic() bool {
	subject := strings.TrimLeft(strings.ToLower(t.Subject), " [【(")
	for _, prefix := range automaticSubjects {
		if strings.HasPrefix(subject, prefix) {
			return true
		}
	}
	return t.Automatic
}
