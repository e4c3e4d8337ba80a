package ticket

import (
	"fmt"
	"strings"
)

// LeftOut names the attachment that lists what did not fit.
// In the body, the list would be read as the customer's words.
const LeftOut = "Not kept.txt"

// Fitted cuts a message from a mailbox or a helpdesk down to the limits, since nobody could send it again if it were
// refused. What it leaves out is listed in an attachment, after what the caller already found missing.
func (t Ticket) Fitted(missing ...string) Ticket {
	t.Subject = Clip(Text(t.Subject), MaxSubject)
	t.Body = Text(t.Body)
	if len(t.Body) > MaxBody {
		t.Body = Clip(t.Body, MaxBody)
		missing = append(missing, "The end of the text")
	}
	var kept []Attachment
	for _, file := range t.Attachments {
		file.Name = Clip(Text(file.Name), 255)
		if len(file.Content) > MaxAttachment {
			missing = append(missing, TooLarge(file.Name))
		} else {
			kept = append(kept, file)
		}
	}
	t.Attachments = kept
	if len(missing) == 0 && len(kept) <= MaxAttachments {
		return t
	}
	room := min(len(kept), MaxAttachments-1)
	for _, file := range kept[room:] {
		missing = append(missing, TooMany(file.Name))
	}
	const heading = "These parts of the message were not kept. Look for them in the original.\n\n"
	list := heading + strings.Join(missing, "\n") + "\n"
	t.Attachments = kept[:room]
	t.Attachments = append(t.Attachments, Attachment{Name: LeftOut, Content: []byte(Clip(Text(list), MaxBody))})
	return t
}

// TooLarge is the line in LeftOut for a file over MaxAttachment.
func TooLarge(name string) string {
	return fmt.Sprintf("%s: larger than %d MiB", name, MaxAttachment>>20)
}

// TooMany is the line in LeftOut for a file for which the others left no room.
func TooMany(name string) string { return name + ": no room after the other files" }

// Clip keeps at most limit bytes of a text, and no half of a character.
func Clip(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
