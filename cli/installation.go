package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/local"
	"github.com/refundry/refundry/domain/fault"
)

const minSecretKey = 32

// isOrigin reports whether text is an http or https address with a host and no path.
func isOrigin(text string) bool {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" {
		return false
	}
	return (address.Scheme == "https" || address.Scheme == "http") && strings.Trim(address.Path, "/") == ""
}

func (a *app) checkInstallation() error {
	if a.PublicURL != "" && !isOrigin(a.PublicURL) {
		return errors.New("--public-url must be a scheme and a host, such as https://refunds.example.com")
	}
	if a.SecretKey != "" && len(a.SecretKey) < minSecretKey {
		return fmt.Errorf("--secret-key must be at least %d random characters", minSecretKey)
	}
	return nil
}

func (a *app) installation() db.Installation {
	return db.Installation{
		PublicURL:   strings.TrimRight(cmp.Or(a.PublicURL, "http://127.0.0.1:8080"), "/"),
		PrivateURLs: a.AllowPrivateURLs,
		SecretKey:   a.secretKey,
	}
}

// secretKey reads the key from its flag or its file. It is not in the database, so a dump reveals no secret.
func (a *app) secretKey(create bool) (string, error) {
	if a.SecretKey != "" {
		return a.SecretKey, nil
	}
	path := filepath.Join(cmp.Or(a.DataDir, local.DefaultDir()), "secret.key")
	key, err := os.ReadFile(path)
	if create && errors.Is(err, fs.ErrNotExist) {
		err = createKey(path)
		if err == nil {
			key, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return "", fault.Conflict.Errorf(
			"There is no key for secrets (%v). Give every process the same REFUNDRY_SECRET_KEY.", err)
	}
	return strings.TrimSpace(string(key)), nil
}

// createKey writes a temporary file and links it into place. If two processes race, one key wins, and neither reads
// half a key.
func createKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o711); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "secret")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, rand.Text()+rand.Text())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
