package gateway_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/gateway"
)

func TestLocallyABodyThatWouldFailOnAWSArrivesIntactWithAWarning(t *testing.T) {
	t.Parallel()
	const gbk = "\xb0\xd7\xb2\xcb,1.50"
	quotes := strings.Repeat(`"`, 4<<20)
	for name, c := range map[string]struct{ contentType, body, warning string }{
		"GBK as text":             {"Text/CSV; charset=gbk", gbk, "not UTF-8"},
		"GBK as XML":              {"application/xml", gbk, "not UTF-8"},
		"GBK as bytes":            {"application/octet-stream", gbk, ""},
		"a replacement character": {"text/plain", "\uFFFD", ""},
		"text that doubles":       {"text/csv", quotes, "6 MB"},
		"the same as bytes":       {"application/octet-stream", quotes, ""},
		"the largest body":        {"application/octet-stream", strings.Repeat("a", 4608<<10), "6 MB"},
	} {
		echo := gateway.Serve(gateway.Adapt(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if gateway.RequireIntact(r.Context()) == nil {
				_, _ = io.Copy(w, r.Body)
			}
		})), time.Minute)
		request, reply := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", c.contentType)
		echo.ServeHTTP(reply, request)

		require.True(t, reply.Body.String() == c.body, name)
		require.Equal(t, c.warning == "", reply.Header().Get("Kerb-Warning") == "", name)
		require.Contains(t, reply.Header().Get("Kerb-Warning"), c.warning, name)
	}
}
