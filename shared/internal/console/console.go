// Package console serves the browser console: one page, which loads one script and one style sheet.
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
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"io/fs"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/settings"
)

const (
	root       = "/console/"
	assetsRoot = root + "assets/"
	forGood    = "public, max-age=31536000, immutable"
)

//go:embed index.html
var index string

//go:embed static
var static embed.FS

// contentTypes stands in for the mime package, whose answers depend on files of the host.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Map says where the console's map gets its streets. The zero value gives it none.
type Map struct {
	Tiles settings.Tiles
	// Attribution is the credit that the tile server's terms ask for, as plain text.
	Attribution string
}

// scripts are bundled on first use, so that there is no build step and the page itself is served at once.
var scripts = sync.OnceValues(func() ([]byte, error) {
	assets, _ := readAssets()
	return bundleScripts(assets)
})

// Handler serves the console at /console/, and leads there from /.
func Handler(streets Map) http.Handler {
	assets, digest := readAssets()
	assets["css/bundle.css"] = bundleStyles(assets)
	assetsURL := assetsRoot + digest
	retry := assets["js/retry.js"]
	policy := contentPolicy(retry, streets.Tiles.Origin)
	page := []byte(strings.NewReplacer(
		"{{assets}}", assetsURL,
		"{{retry}}", string(retry),
		"{{tiles}}", html.EscapeString(streets.Tiles.Template),
		"{{attribution}}", html.EscapeString(streets.Attribution),
	).Replace(index))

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
		serve(w, r, content, contentTypes[path.Ext(name)], forGood)
	})
	mux.HandleFunc("GET "+assetsURL+"/js/bundle.js", func(w http.ResponseWriter, r *http.Request) {
		content, err := scripts()
		if err != nil {
			slog.ErrorContext(r.Context(), "request failed", "error", err)
			problem.New(http.StatusInternalServerError, "internal", "Kerb failed; its log has the cause").Write(w)
			return
		}
		serve(w, r, content, contentTypes[".js"], forGood)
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

// contentPolicy admits the console's own files and its one inline script. Only
// images load from elsewhere: the catalog's pictures, over https, and map tiles.
func contentPolicy(inlineScript []byte, tileOrigin string) string {
	digest := sha256.Sum256(inlineScript)
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self'",
		"script-src-elem 'self' 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'",
		"style-src 'self'",
		"connect-src 'self'",
		strings.TrimSpace("img-src 'self' https: " + tileOrigin),
		"base-uri 'none'",
		"form-action 'none'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
		"trusted-types 'none'",
	}, "; ")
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
