package s3store_test

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/catalog/images"
	"github.com/kerb/kerb/shared/internal/catalog/images/s3store"
	"github.com/kerb/kerb/shared/internal/platform/awsenv"
	"github.com/kerb/kerb/shared/internal/platform/remote"
)

func TestABucketTellsAnAbsentPictureFromAnOutage(t *testing.T) {
	t.Parallel()
	stored := make(chan []byte, 1)
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /pictures/a.png", func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, []string{"image/png", images.CacheControl, ""},
			[]string{r.Header.Get("Content-Type"), r.Header.Get("Cache-Control"), r.Header.Get("X-Amz-Acl")})
		content, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		stored <- content
	})
	mux.HandleFunc("GET /pictures/a.png", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(<-stored) })
	mux.HandleFunc("GET /pictures/absent.png", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<Error><Code>SlowDown</Code></Error>", http.StatusServiceUnavailable)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	bucket := s3store.New(awsenv.StandIn(server.URL), "pictures")

	require.NoError(t, bucket.Put(t.Context(), "a.png", []byte("pixels")))
	content, err := bucket.Get(t.Context(), "a.png")
	require.NoError(t, err)
	require.Equal(t, "pixels", string(content))

	_, err = bucket.Get(t.Context(), "absent.png")
	require.ErrorIs(t, err, fs.ErrNotExist)
	down, _ := remote.Unavailable(bucket.Put(t.Context(), "b.png", nil))
	require.EqualValues(t, "S3", down)
}
