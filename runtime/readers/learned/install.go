package learned

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/samber/lo"
)

// BaseModel names the pretrained encoder, which is not part of Refundry.
type BaseModel struct {
	Model    string     `json:"model"`
	Revision string     `json:"revision"`
	Files    []BaseFile `json:"files"`
}

// BaseFile is one of the base model's files.
type BaseFile struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

//go:embed base.json
var baseJSON []byte

// Base is the one that the reader was trained on. training/train.py reads the same file.
var Base = func() (base BaseModel) {
	lo.Must0(json.Unmarshal(baseJSON, &base))
	return base
}()

// DefaultDir is where the base model is kept unless a flag says otherwise.
func DefaultDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = "/var/cache"
	}
	return filepath.Join(cache, "refundry", "reader")
}

// In reports whether a folder has all the files. Install has checked their content.
func (b BaseModel) In(dir string) bool {
	return lo.EveryBy(b.Files, func(file BaseFile) bool {
		info, err := os.Stat(filepath.Join(dir, file.Name))
		return err == nil && info.Size() == file.Size
	})
}

// Source opens one of the base model's files.
type Source func(name string) (io.ReadCloser, error)

// FromFolder takes the files from a copy of the model.
func FromFolder(dir string) Source {
	return func(name string) (io.ReadCloser, error) { return os.DirFS(dir).Open(name) }
}

// FromHub downloads the files from Hugging Face, or from a mirror of it.
func (b BaseModel) FromHub(ctx context.Context, hub string) Source {
	return func(name string) (io.ReadCloser, error) {
		address := fmt.Sprintf("%s/%s/resolve/%s/%s", hub, b.Model, b.Revision, name)
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		if response.StatusCode != http.StatusOK {
			return nil, errors.Join(fmt.Errorf("%s answered %s", address, response.Status), response.Body.Close())
		}
		return response.Body, nil
	}
}

// Install gets each file that a folder lacks or has wrongly. Whatever it fetches is also written to progress.
func (b BaseModel) Install(dir string, source Source, progress func(BaseFile) io.Writer) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for _, file := range b.Files {
		if file.copy(io.Discard, FromFolder(dir)) == nil {
			continue
		}
		if err := file.install(dir, source, progress(file)); err != nil {
			return fmt.Errorf("get %s: %w", file.Name, err)
		}
	}
	return nil
}

// install gives the file its name only once it is whole and right.
func (f BaseFile) install(dir string, source Source, progress io.Writer) error {
	part, err := os.CreateTemp(dir, f.Name+".part-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(part.Name()) }() // after the rename there is nothing to remove
	if err := errors.Join(f.copy(io.MultiWriter(part, progress), source), part.Sync(), part.Close()); err != nil {
		return err
	}
	return os.Rename(part.Name(), filepath.Join(dir, f.Name))
}

// copy fails unless the source has exactly this file.
func (f BaseFile) copy(to io.Writer, source Source) error {
	content, err := source(f.Name)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, digest), io.LimitReader(content, f.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(digest.Sum(nil)) != f.SHA256 {
		return errors.New("its checksum is not that of the model which the reader was trained on")
	}
	return nil
}
