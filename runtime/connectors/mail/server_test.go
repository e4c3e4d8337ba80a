//go:debug x509usefallbackroots=1
package mail_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"maps"
	"net"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
)

var now = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)

// trusted has a certificate for 127.0.0.1, which is these tests' only root.
var trusted = sync.OnceValue(func() *tls.Config {
	server, roots := httptest.NewTLSServer(nil), x509.NewCertPool()
	defer server.Close()
	roots.AddCert(server.Certificate())
	x509.SetFallbackRoots(roots)
	return &tls.Config{Certificates: server.TLS.Certificates}
})

func env() connectors.Env {
	env := connectors.Network(true)
	env.Now = func() time.Time { return now }
	return env
}

func open[T any](t *testing.T, kind connectors.Kind, env connectors.Env, values connectors.Values) T {
	t.Helper()
	opened, err := kind.Open(env, values)
	if err != nil {
		t.Fatal(err)
	}
	return opened.(T)
}

// both tests each connector against a server of its own, with some values changed.
func both(t *testing.T, s mailtest.Security, env connectors.Env, changed connectors.Values, check func(error) bool) {
	t.Helper()
	for kind, values := range map[*connectors.Kind]connectors.Values{&mail.Inbox: mailtest.NewMailbox(t, s).Values, &mail.SMTP: mailtest.NewRelay(t, s).Values} {
		maps.Copy(values, changed)
		if found, err := open[connectors.Connector](t, *kind, env, values).Test(t.Context()); !check(err) || err == nil && found == "" {
			t.Errorf("%s with %v: got %q, %v", kind.Name, changed, found, err)
		}
	}
}

func works(err error) bool { return err == nil }

func says(words string) func(error) bool {
	return func(err error) bool { return err != nil && strings.Contains(err.Error(), words) }
}

func TestTLSIsRequiredAndChecked(t *testing.T) {
	secure := mailtest.Security{TLS: trusted()}
	both(t, secure, env(), nil, works)
	both(t, mailtest.Security{TLS: trusted(), Implicit: true}, env(), nil, works)
	both(t, mailtest.Security{}, env(), connectors.Values{"security": ""}, says("STARTTLS"))
	both(t, secure, env(), connectors.Values{"host": "localhost"}, says("certificate"))
	both(t, mailtest.Security{TLS: trusted(), Implicit: true}, env(), connectors.Values{"host": "localhost"}, says("certificate"))
	both(t, secure, env(), connectors.Values{"password": "wrong"}, says("password"))
}

// distant is a connection on loopback that says it is not.
type distant struct{ net.Conn }

func (distant) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 143} }

func TestAPasswordGoesInClearOnlyToThisMachine(t *testing.T) {
	both(t, mailtest.Security{}, env(), nil, works)
	far := env()
	far.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := env().Dial(ctx, network, address)
		return distant{conn}, err
	}
	both(t, mailtest.Security{}, far, nil, says("not sent without TLS"))
}

func TestAPrivateServerNeedsTheOperatorsLeave(t *testing.T) {
	both(t, mailtest.Security{}, connectors.Network(false), nil, func(err error) bool { return errors.Is(err, connectors.ErrPrivate) })
}

func TestASilentServerIsLeftAtTheDeadline(t *testing.T) {
	silent := env()
	silent.Dial = func(context.Context, string, string) (net.Conn, error) {
		ours, _ := net.Pipe()
		return ours, nil
	}
	for _, kind := range []connectors.Kind{mail.Inbox, mail.SMTP} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := open[connectors.Connector](t, kind, silent, connectors.Values{"host": "localhost", "port": "993", "from": mailtest.User}).Test(ctx)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", kind.Name, err)
		}
	}
}

func TestABadValueIsNamed(t *testing.T) {
	for key, value := range (connectors.Values{"host": "smtp.example.com:587", "port": "70000", "security": "maybe", "from": "a@example.com, b@example.com", "user": "ana"}) {
		values := connectors.Values{"host": "smtp.example.com", "port": "587", "from": mailtest.User}
		values[key] = value
		if _, err := mail.SMTP.Open(env(), values); fault.CodeOf(err) != fault.Invalid || !strings.Contains(strings.ToLower(err.Error()), string(key)) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}
