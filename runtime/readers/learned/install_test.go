package learned_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/runtime/readers/learned"
)

func TestOnlyTheRightFileIsInstalledAndOnlyOnce(t *testing.T) {
	const weights = "the weights"
	base := learned.BaseModel{Model: "maker/small", Revision: "abc", Files: []learned.BaseFile{
		{Name: "model.bin", Size: int64(len(weights)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(weights)))},
	}}
	served, calls := "the w3ights", 0
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls++; r.URL.Path != "/maker/small/resolve/abc/model.bin" || served == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, served)
	}))
	defer hub.Close()
	dir, quiet := t.TempDir(), func(learned.BaseFile) io.Writer { return io.Discard }
	install := func() error { return base.Install(dir, base.FromHub(t.Context(), hub.URL), quiet) }

	for wrong, says := range map[string]string{"the w3ights": "checksum", "the wei": "checksum", weights + "!": "checksum", "": "404"} {
		served = wrong
		err := install()
		if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), says) || len(left) > 0 || base.In(dir) {
			t.Errorf("%q gave %v, and left %v", wrong, err, left)
		}
	}
	served, calls = weights, 0
	if err := errors.Join(install(), install()); err != nil || calls != 1 || !base.In(dir) {
		t.Fatalf("%d downloads gave %v", calls, err)
	}

	// A file that has gone bad is replaced, here from a folder.
	other := t.TempDir()
	dbtest.Must(t, os.WriteFile(filepath.Join(other, "model.bin"), []byte("the w3ights"), 0o600))
	dbtest.Must(t, base.Install(other, learned.FromFolder(dir), quiet))
	if got, _ := os.ReadFile(filepath.Join(other, "model.bin")); string(got) != weights {
		t.Errorf("the folder has %q", got)
	}
}
