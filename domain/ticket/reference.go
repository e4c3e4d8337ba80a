package ticket

import (
	"regexp"
	"strings"

	"github.com/refundry/refundry/domain/fault"
)

var (
	// A spreadsheet's errors begin with "#" in every language, such as #N/A and #DIV/0!. LibreOffice also has Err:502.
	sheetError = regexp.MustCompile(`^#[^0-9]|^#$|^Err:\d+$`)
	// exponent is how a spreadsheet writes a long number. An id of that shape has a longer exponent.
	exponent = regexp.MustCompile(`^\d([.,]\d+)?[Ee][+-]\d+$|^\d[.,]\d+[Ee]\d{1,2}$`)
	// padded is a number that has lost its end: a spreadsheet keeps 15 digits, and writes zeros for the rest.
	padded = regexp.MustCompile(`^[1-9]\d{14}0+([.,]0+)?$|^[1-9]\d{0,2}([,. ]\d{3}){4,}[,. ]\d\d0([.,]0+)?$`)
	// zero is what a lookup gives for an empty cell.
	zero = regexp.MustCompile(`^[0.,]+$`)
	// refusal finds the words of a payment that did not go through, where a code stands beside them.
	refusal = regexp.MustCompile(`(?i)(^|[^\pL\d])(fail(ed|ure)?|error|reject(ed)?|declined|denied|refused|returned|` +
		`bounced|cancell?ed|pending|unpaid|not[ _-](paid|sent|found)|on[ _-]hold)([^\pL\d]|$)`)
	// idLike has a digit or, failing that, the shape of an id and not of a word or a remark.
	idLike = regexp.MustCompile(`\d|^[A-Za-z]+[_-][A-Za-z_-]+$|^[A-Za-z]{16,}$|^\S+@\S+$`)
)

// CheckListedReference refuses a cell that cannot be a payment's reference. In an uploaded list,
// that cell is the only sign that the payment was made.
func CheckListedReference(reference string) error {
	reference = strings.TrimSpace(reference)
	switch {
	case sheetError.MatchString(reference) || zero.MatchString(reference):
		return fault.Invalid.Errorf("“%s” is a spreadsheet's error or an empty lookup, not a reference.", reference)
	case exponent.MatchString(reference):
		return fault.Invalid.Errorf("A spreadsheet has rounded the reference %s. Enter it as text.", reference)
	case padded.MatchString(reference):
		return fault.Invalid.Errorf("A spreadsheet may have rounded the reference %s to 15 digits. Enter it as text. "+
			"If it really ends like that, record the payment on its ticket.", reference)
	case refusal.MatchString(reference) || !idLike.MatchString(reference):
		return fault.Invalid.Errorf("“%s” is a status or a remark, not a reference. "+
			"Leave the cell empty until the payment is made.", reference)
	}
	return nil
}
