package console

import (
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestTheRootLeadsToTheConsole(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	for _, from := range []string{"/", "/console"} {
		require.Equal(t, "/console/", client.Get(from).Expect(http.StatusFound).Header.Get("Location"))
	}
}

func TestADeepLinkGetsThePage(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	page := client.Get("/console/").Expect(http.StatusOK)
	require.Equal(t, "text/html; charset=utf-8", page.Header.Get("Content-Type"))
	require.Equal(t, "no-cache", page.Header.Get("Cache-Control"))

	// A topic's name may look like a file's.
	for _, link := range []string{"/console/dispatch/map", "/console/queue/apps/shop/topics/main.js"} {
		require.Equal(t, page.Body, client.Get(link).Expect(http.StatusOK).Body)
	}
}

func TestEveryAssetIsServedWithItsTypeAndCachedForGood(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	assets, digest := readAssets()
	require.NotEmpty(t, assets)
	for name, content := range assets {
		reply := client.Get(assetsRoot + digest + "/" + name).Expect(http.StatusOK)
		require.Equal(t, content, reply.Body, name)
		require.NotEmpty(t, reply.Header.Get("Content-Type"), name)
		require.Contains(t, reply.Header.Get("Cache-Control"), "immutable")
	}
}

func TestThePageLoadsEveryStyleAndNothingFromElsewhere(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	page := string(client.Get("/console/").Body)
	for _, match := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		require.True(t, strings.HasPrefix(match[1], assetsRoot), match[1])
		client.Get(match[1]).Expect(http.StatusOK)
	}
	styles, err := fs.Glob(static, "static/css/*")
	require.NoError(t, err)
	for _, style := range styles {
		require.Contains(t, page, "/css/"+path.Base(style))
	}
}

func TestWhatIsNotTheConsolesIsNotFound(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	_, digest := readAssets()
	for _, url := range []string{
		"/v1/nothing",
		assetsRoot + "an-older-digest/js/main.js",
		assetsRoot + digest + "/js/absent.js",
		assetsRoot + digest + "/js/",
	} {
		client.Get(url).ExpectProblem(http.StatusNotFound, "not_found")
	}
	client.Post("/console/", nil).Expect(http.StatusMethodNotAllowed)
}

func TestEveryReplyCarriesAStrictPolicy(t *testing.T) {
	t.Parallel()
	client := testenv.NewClient(t, Handler())
	_, digest := readAssets()
	for _, url := range []string{"/", "/console/", assetsRoot + digest + "/favicon.svg", "/absent"} {
		header := client.Get(url).Header
		directives := strings.Split(header.Get("Content-Security-Policy"), "; ")
		require.Subset(t, directives, []string{
			"default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'",
			"base-uri 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'",
		}, url)
		require.Equal(t, "nosniff", header.Get("X-Content-Type-Options"))
	}
}
