// Package static embeds the console's CSS, JavaScript and font. It imports nothing of ours.
// customer has the returns page's own sheet, which loads nothing else.
// third_party holds htmx 4.0.2 and the Inter font, each beside its licence.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

// Files is everything under /static.
//
//go:embed *.css *.js *.svg customer pages third_party
var Files embed.FS

var version = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(Files, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := Files.ReadFile(name)
		sum.Write(content)
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
})

// URL is a file's address, which changes with the content so that browsers may keep it.
func URL(name string) string { return "/static/" + name + "?v=" + version() }

// Sheets lists the style sheets. The shared ones come first, so that a page's own can refine them.
var Sheets = sync.OnceValue(func() []string {
	shared, _ := fs.Glob(Files, "*.css")
	pages, _ := fs.Glob(Files, "pages/*.css")
	return append(shared, pages...)
})
