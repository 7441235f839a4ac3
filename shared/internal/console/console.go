// Package console serves the browser console: one page, and the ES modules and styles that it loads.
//
// The package holds no business rules and touches no server; the console's code calls only the
// public API. Its invariants:
//
//   - Every address under /console/ that isn't an asset gets the same page, which picks what to show
//     from the address. Deep links therefore work.
//   - An asset's URL holds a digest of all the assets. It can be cached for good, and a browser never
//     runs modules from two releases together.
//   - Every reply carries a policy under which only the console's own files run, and under which no
//     string can become markup.
package console

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const (
	root       = "/console/"
	assetsRoot = root + "assets/"
)

// Pictures are the one thing that loads from elsewhere: a catalog holds only their URLs.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self' https:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

//go:embed index.html
var index []byte

//go:embed static
var static embed.FS

// contentTypes stands in for the mime package, whose answers depend on files of the host.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Handler serves the console at /console/, and leads there from /.
func Handler() http.Handler {
	assets, digest := readAssets()
	assetsURL := assetsRoot + digest
	page := bytes.Replace(index, []byte("{{styles}}"), partStyles(assets), 1)
	page = bytes.ReplaceAll(page, []byte("{{assets}}"), []byte(assetsURL))

	mux := http.NewServeMux()
	mux.HandleFunc("GET /", notFound) // On AWS, this function gets every GET that no other claims.
	mux.Handle("GET /{$}", http.RedirectHandler(root, http.StatusFound))
	mux.Handle("GET /console", http.RedirectHandler(root, http.StatusFound))
	mux.HandleFunc("GET "+assetsRoot, notFound)
	mux.HandleFunc("GET "+assetsURL+"/{name...}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		content, ok := assets[name]
		if !ok {
			notFound(w, r)
			return
		}
		serve(w, r, content, contentTypes[path.Ext(name)], "public, max-age=31536000, immutable")
	})
	mux.HandleFunc("GET "+root, func(w http.ResponseWriter, r *http.Request) {
		serve(w, r, page, "text/html; charset=utf-8", "no-cache")
	})

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

// partStyles links every style sheet in css/parts, so that a new one needs no entry in the page.
func partStyles(assets map[string][]byte) (links []byte) {
	for _, name := range slices.Sorted(maps.Keys(assets)) {
		if path.Dir(name) == "css/parts" {
			links = fmt.Appendf(links, `<link rel="stylesheet" href="{{assets}}/%s" />`, name)
		}
	}
	return links
}

func serve(w http.ResponseWriter, r *http.Request, content []byte, contentType, caching string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", caching)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	problem.NotFound("no such route").Write(w)
}

// readAssets returns the embedded files by their names under static/, and a digest of them all.
func readAssets() (assets map[string][]byte, digest string) {
	assets = map[string][]byte{}
	hash := sha256.New()
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := static.ReadFile(name)
		assets[strings.TrimPrefix(name, "static/")] = content
		hash.Write([]byte(name))
		hash.Write(content)
		return err
	})
	if err != nil {
		panic(fmt.Sprintf("console: read the embedded files: %v", err))
	}
	return assets, hex.EncodeToString(hash.Sum(nil)[:6])
}
