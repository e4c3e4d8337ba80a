package web

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"
)

const (
	// stallTime is how long a client may make no progress in sending a request or reading an answer.
	stallTime  = 20 * time.Second
	maxHeaders = 64 << 10
)

// NewServer returns a server with our limits, whose own complaints go to our log. Run it with Serve.
func NewServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    maxHeaders,
		ReadHeaderTimeout: 10 * time.Second,
		// This also ends a body that was refused unread. A body that keeps arriving is given more time.
		ReadTimeout: stallTime,
		IdleTimeout: 2 * time.Minute,
		ErrorLog:    slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

// Serve answers a TCP listener's clients until the server is shut down. It drops a client that stops reading its
// answer. The server's WriteTimeout cannot do that, since it would also end a long download that is going well.
func Serve(server *http.Server, listener net.Listener) error {
	if err := server.Serve(watchedListener{listener}); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type watchedListener struct{ net.Listener }

func (l watchedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return watchedConn{conn.(halfCloser)}, nil
}

// halfCloser keeps CloseWrite, by which net/http gets a refusal through to a client that is still sending.
type halfCloser interface {
	net.Conn
	CloseWrite() error
}

// watchedConn fails a write of which the client takes nothing for stallTime.
type watchedConn struct{ halfCloser }

func (c watchedConn) Write(p []byte) (int, error) {
	written := 0
	moved := time.Now()
	for {
		// The system wakes a writer only once much of its buffer is free, so a slow reader is noticed by trying again.
		if err := c.SetWriteDeadline(time.Now().Add(time.Second)); err != nil {
			return written, err
		}
		n, err := c.halfCloser.Write(p[written:])
		written += n
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return written, err
		}
		if n > 0 {
			moved = time.Now()
		} else if time.Since(moved) > stallTime {
			return written, err
		}
	}
}
