package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/refundry/refundry/domain/eml"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/money"
)

// readingFlags say how to read files.
type readingFlags struct {
	Mapping  []string          `help:"A file that maps a table's columns. May be repeated." placeholder:"FILE" sep:"none"`
	Dates    imports.DateOrder `help:"How to read 03/04/2026 if the file does not show: day_first or month_first." placeholder:"ORDER"`
	Decimals money.Mark        `help:"The decimal mark, for 1,250, if the file does not show: point or comma." placeholder:"MARK"`
	Encoding imports.Encoding  `help:"The encoding of text that is not UTF-8, such as windows-1252 or gbk." placeholder:"NAME"`
	Currency string            `help:"The currency of orders whose table has none, such as WooCommerce's export." placeholder:"CODE"`
	Relay    []string          `help:"An address that sends mail for customers, whom its Reply-To names. May be repeated." placeholder:"ADDRESS"`
	Rejected string            `help:"A folder in which to save each file's rejected records, to mend and import." placeholder:"DIR"`
}

// reading reads files for one command.
type reading struct {
	*app
	// defaults has the settings that all files share.
	defaults imports.File
	rejected string
	// saved counts the files of rejected records by name, since files in different folders may share one.
	saved map[string]int
}

// readFunc takes in the records of one file.
type readFunc func(imports.File) (imports.Report, error)

func (f readingFlags) reading(a *app, zone *time.Location) (reading, error) {
	r := reading{
		app:      a,
		defaults: imports.File{Zone: zone, Spelling: imports.Spelling{Dates: f.Dates, Decimals: f.Decimals}},
		rejected: f.Rejected,
		saved:    map[string]int{},
	}
	relays, err := eml.ParseRelays(strings.Join(f.Relay, ","))
	if err != nil {
		return r, err
	}
	r.defaults.Relays = relays
	r.defaults.Encoding = f.Encoding
	if err := f.Encoding.Check(); err != nil {
		return r, err
	}
	for _, path := range f.Mapping {
		file, err := os.Open(path)
		if err != nil {
			return r, err
		}
		mapping, err := imports.ReadMapping(file)
		file.Close()
		if err != nil {
			return r, fmt.Errorf("%s: %w", path, err)
		}
		r.defaults.Mappings = append(r.defaults.Mappings, mapping)
	}
	if f.Currency != "" {
		if _, err := money.ParseCurrency(f.Currency); err != nil {
			return r, err
		}
		currency := imports.Mapping{Kind: imports.OfOrders, Values: map[imports.Field]string{"currency": f.Currency}}
		r.defaults.Mappings = append(r.defaults.Mappings, currency)
	}
	return r, r.defaults.Spelling.Check()
}

// each reads files in turn, lists their bad records on standard error, and counts those.
func (r reading) each(paths []string, read readFunc) (rejected int, err error) {
	files := make([]imports.File, len(paths))
	for i, path := range paths {
		opened, err := os.Open(path)
		if err != nil {
			return 0, err
		}
		defer opened.Close()
		info, err := opened.Stat()
		if err != nil {
			return 0, err
		}
		files[i] = r.defaults
		files[i].Reader = opened
		files[i].Name = path
		files[i].Size = info.Size()
	}
	for _, file := range imports.Gather(files) {
		report, err := r.one(file, read)
		rejected += report.Rejected
		if err != nil {
			return rejected, fmt.Errorf("%s: %w%s", file.Name, err, advice(err))
		}
	}
	return rejected, nil
}

// advice returns a line that names the flag that would solve the error, or "".
func advice(err error) string {
	if _, ok := errors.AsType[imports.UnknownEncoding](err); ok {
		return "\nName it with --encoding: windows-1252 in Western Europe and the Americas, or gbk in China"
	}
	unmapped, ok := errors.AsType[imports.Unmapped](err)
	switch {
	case !ok:
		return ""
	case unmapped.Guess.WooCommerce:
		return "\nName it with --currency, such as --currency USD"
	}
	return "\nMap them once in the console, or check this guess, save it, and name it with --mapping:\n\n" +
		unmapped.Guess.YAML()
}

func (r reading) one(file imports.File, read readFunc) (report imports.Report, err error) {
	var rejects *os.File
	if r.rejected != "" {
		if err := os.MkdirAll(r.rejected, 0o700); err != nil {
			return report, err
		}
		// The file is named later: its extension is not known yet, and it may replace the file that is being read.
		rejects, err = os.CreateTemp(r.rejected, ".rejected")
		if err != nil {
			return report, err
		}
		defer os.Remove(rejects.Name())
		defer rejects.Close()
		file.Rejects = rejects
	}
	file.Progress = r.progress(file.Name)
	report, err = read(file)
	r.clearProgress()
	for _, problem := range report.Problems {
		fmt.Fprintf(r.err, "%s: %s\n", file.Name, printable(problem.String()))
	}
	if more := report.Rejected - len(report.Problems); more > 0 {
		fmt.Fprintf(r.err, "%s: and %d more\n", file.Name, more)
	}
	if report.Asks {
		fmt.Fprintf(r.err, "%s: choose with --dates day_first|month_first, --decimals point|comma, "+
			"or a --mapping with words\n", file.Name)
	}
	if report.Rejects != "" {
		name := filepath.Base(file.Name)
		r.saved[name]++
		if r.saved[name] > 1 {
			name = fmt.Sprint(name, ".", r.saved[name])
		}
		path := filepath.Join(r.rejected, name+".rejected"+report.Rejects)
		if failed := errors.Join(rejects.Close(), os.Rename(rejects.Name(), path)); failed != nil {
			return report, errors.Join(err, failed)
		}
		fmt.Fprintf(r.err, "%s: the rejected records are in %s\n", file.Name, path)
	}
	return report, err
}

// onTerminal reports whether a person is watching standard error.
func (a *app) onTerminal() bool {
	file, ok := a.err.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// progress draws a bar, once a file has taken long enough for one to be of use.
func (a *app) progress(name string) func(records, percent int) {
	if !a.onTerminal() {
		return nil
	}
	began := time.Now()
	bar := progressbar.NewOptions(100, progressbar.OptionSetWriter(a.err), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false))
	return func(records, percent int) {
		read := fmt.Sprintf("%s: %d read", printable(filepath.Base(name)), records)
		switch {
		case time.Since(began) < 300*time.Millisecond:
		case percent == 0:
			fmt.Fprint(a.err, "\r", read)
		default:
			bar.Describe(read)
			_ = bar.Set(min(percent, 99))
		}
	}
}

func (a *app) clearProgress() {
	if a.onTerminal() {
		fmt.Fprint(a.err, "\r\x1b[K")
	}
}
