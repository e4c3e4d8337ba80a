package sheet

import (
	"archive/zip"
	"bytes"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// The limits of a workbook's archive.
const (
	maxParts = 10_000
	// maxIndex bounds the list of sheets, and each list of relationships. The library parses those whole.
	maxIndex = 4 << 20
	// The library keeps a part of up to maxInMemory bytes in memory, and a larger one in a temporary file.
	maxInMemory = 2 << 20
	// maxHeld bounds the sum of the parts that it keeps in memory.
	maxHeld = 64 << 20
)

// ErrNoWorkbook refuses an archive that is something else, or is damaged.
var ErrNoWorkbook = refusal.Invalid(words.Of("imports.no_workbook", nil))

// TooLarge refuses a workbook that is past this limit.
func TooLarge(limit words.Text) error {
	return refusal.Of(fault.TooLarge, words.Of("imports.large_workbook", words.Args{"limit": limit}))
}

// The parts that are read, by their names in lower case.
var (
	indexPart = regexp.MustCompile(`^(_rels/\.rels|xl/workbook\d*\.xml|xl/_rels/workbook\d*\.xml\.rels)$`)
	sheetPart = regexp.MustCompile(`^xl/(worksheets/[^/]+|sheet[^/]*)\.xml$`)
)

const sharedTextsPart = "xl/sharedstrings.xml"

// OpenWorkbook opens a workbook for the raw values of its cells, within a bounded amount of memory.
// The library would parse styles, themes and much else into many times their size, so it is not given those parts.
// The parts that it is given are checked first.
func OpenWorkbook(packed []byte, maxUnpacked int64) (*excelize.File, error) {
	// The archive's index begins each entry with this mark. Counting marks needs no memory, and reading entries does.
	if bytes.Count(packed, []byte("PK\x01\x02")) > maxParts {
		return nil, TooLarge(words.Of("imports.limit_parts", words.Args{"most": words.Number(maxParts)}))
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, ErrNoWorkbook
	}
	parts := neededParts(archive)
	if err := checkSizes(parts, uint64(maxUnpacked)); err != nil {
		return nil, err
	}
	if err := checkContents(parts); err != nil {
		return nil, err
	}
	slim, err := repack(parts, len(packed))
	if err != nil {
		return nil, ErrNoWorkbook
	}
	options := excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxInMemory}
	book, err := excelize.OpenReader(slim, options)
	if err != nil {
		if book != nil {
			_ = book.Close() // to remove its temporary files
		}
		return nil, ErrNoWorkbook
	}
	return book, nil
}

func nameOf(part *zip.File) string { return strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")) }

// neededParts lists the shared texts first, because the size of a row depends on them.
func neededParts(archive *zip.Reader) []*zip.File {
	var texts, others []*zip.File
	for _, part := range archive.File {
		name := nameOf(part)
		if name == sharedTextsPart {
			texts = append(texts, part)
		} else if indexPart.MatchString(name) || sheetPart.MatchString(name) {
			others = append(others, part)
		}
	}
	return append(texts, others...)
}

// checkSizes reads only the archive's index. Unpacking fails if a part is larger than the index says.
func checkSizes(parts []*zip.File, maxUnpacked uint64) error {
	var unpacked, held uint64
	for _, part := range parts {
		name := nameOf(part)
		size := min(part.UncompressedSize64, maxUnpacked+1)
		if indexPart.MatchString(name) && size > maxIndex {
			return TooLarge(words.Of("imports.limit_index", words.Args{"mib": words.Number(maxIndex >> 20)}))
		}
		unpacked += size
		streamable := name == sharedTextsPart || strings.HasPrefix(name, "xl/worksheets/sheet")
		if size <= maxInMemory || !streamable {
			held += size
		}
	}
	if unpacked > maxUnpacked {
		return TooLarge(words.Of("imports.limit_unpacked", words.Args{"mib": words.Number(int(maxUnpacked >> 20))}))
	}
	if held > maxHeld {
		return TooLarge(words.Of("imports.limit_small_sheets", words.Args{"mib": words.Number(maxHeld >> 20)}))
	}
	return nil
}

// repack copies the parts into an archive of their own, without unpacking them.
// Parts that share their bytes could come to far more than the archive that they are from, which has size bytes.
func repack(parts []*zip.File, size int) (io.Reader, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	left := uint64(size)
	for _, part := range parts {
		if part.CompressedSize64 > left {
			return nil, zip.ErrFormat
		}
		left -= part.CompressedSize64
		if err := archive.Copy(part); err != nil {
			return nil, err
		}
	}
	return &packed, archive.Close()
}
