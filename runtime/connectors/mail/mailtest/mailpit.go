package mailtest

import (
	"encoding/json"
	"net"
	"net/http"
	"net/mail"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/toolstest"
)

// Mailpit is the real program, which scripts/setup installs.
type Mailpit struct {
	Values connectors.Values

	t   testing.TB
	api string
}

// NewMailpit starts it, or skips the test.
func NewMailpit(t testing.TB) *Mailpit {
	program, err := exec.LookPath(toolstest.Path("mailpit/bin/mailpit"))
	if err != nil {
		if program, err = exec.LookPath("mailpit"); err != nil {
			t.Skip("no mailpit: run scripts/setup counterparts")
		}
	}
	smtp, values := listen(t, Security{})
	web, _ := listen(t, Security{})
	must(t, smtp.Close())
	must(t, web.Close())
	values["from"] = User
	server := exec.CommandContext(t.Context(), program,
		"--smtp", smtp.Addr().String(), "--listen", web.Addr().String(),
		"--database", filepath.Join(t.TempDir(), "mail.db"),
		"--smtp-auth-accept-any", "--smtp-auth-allow-insecure", "--smtp-disable-rdns", "--disable-version-check")
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	for _, address := range []net.Addr{smtp.Addr(), web.Addr()} {
		for tries := 0; ; tries++ {
			conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address.String())
			if err == nil || tries == 1200 {
				must(t, err)
				must(t, conn.Close())
				break
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
	return &Mailpit{values, t, "http://" + web.Addr().String() + "/api/v1/"}
}

// Arrived is a message as Mailpit read it.
type Arrived struct {
	ID, Subject, Text string
	Header            mail.Header `json:"-"`
}

// To lists the messages to an address, newest first.
func (m *Mailpit) To(address string) []Arrived {
	var found struct{ Messages []Arrived }
	m.get("search?query=to:"+address, &found)
	for i, message := range found.Messages {
		m.get("message/"+message.ID, &found.Messages[i])
		m.get("message/"+message.ID+"/headers", &found.Messages[i].Header)
	}
	return found.Messages
}

func (m *Mailpit) get(path string, into any) {
	request, err := http.NewRequestWithContext(m.t.Context(), http.MethodGet, m.api+path, nil)
	must(m.t, err)
	response, err := http.DefaultClient.Do(request)
	must(m.t, err)
	defer response.Body.Close()
	must(m.t, json.NewDecoder(response.Body).Decode(into))
}
