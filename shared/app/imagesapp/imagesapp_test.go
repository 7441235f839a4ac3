package imagesapp_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/local/localtest"
	"github.com/kerb/kerb/shared/internal/catalog/images"
	"github.com/kerb/kerb/shared/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const route = "/v1/catalog/images"

func drawing(t *testing.T, width int) string {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 10))))
	return file.String()
}

func upload(client testenv.Client, file string) images.Image {
	return testenv.Decode[images.Image](client.Post(route, file).Expect(http.StatusCreated))
}

func TestAnUploadedPictureIsServedToAnyoneForGood(t *testing.T) {
	t.Parallel()
	stack := localtest.Start(t, local.Options{})
	public := testenv.NewClient(t, stack.Handler)
	staff := public.As(stack.AdminToken)

	stored := upload(staff, drawing(t, 640))
	require.Equal(t, stored, upload(staff, drawing(t, 640)))
	require.Regexp(t, `^https://[^/]+/v1/catalog/images/\w{32}\.png$`, upload(staff.With("X-Forwarded-Proto", "https"), drawing(t, 640)).URL)
	for address, width := range map[string]int{stored.URL: 640, stored.ThumbnailURL: 320} {
		reply := public.Get(address).Expect(http.StatusOK)
		require.Equal(t, "image/png", reply.Header.Get("Content-Type"))
		require.Equal(t, images.CacheControl, reply.Header.Get("Cache-Control"))
		header, err := png.DecodeConfig(bytes.NewReader(reply.Body))
		require.NoError(t, err)
		require.Equal(t, width, header.Width)
		public.With("If-None-Match", reply.Header.Get("ETag")).Get(address).Expect(http.StatusNotModified)
	}
	for _, name := range []string{strings.Repeat("0", 32) + ".png", "partial-1"} {
		require.NotEqual(t, images.CacheControl, public.Get(route+"/"+name).Expect(http.StatusNotFound).Header.Get("Cache-Control"))
	}

	once := staff.With("Idempotency-Key", "once")
	require.Equal(t, stored, upload(once, drawing(t, 640)))
	once.Post(route, drawing(t, 9)).ExpectProblem(http.StatusConflict, "idempotency_key_reused")
	staff.Post(route, "<svg/>").ExpectProblem(http.StatusUnsupportedMediaType, "unsupported_image")
	files, err := os.ReadDir(stack.Runtime.Settings.ImageDir)
	require.NoError(t, err)
	require.Len(t, files, 2)
}

func TestACDNsAddressGoesInFront(t *testing.T) {
	t.Parallel()
	stack := localtest.Start(t, local.Options{Vars: map[string]string{"KERB_IMAGE_URL": "https://cdn.example/shop/"}})
	stored := upload(testenv.NewClient(t, stack.Handler).As(stack.AdminToken), drawing(t, 9))
	require.Equal(t, "https://cdn.example/shop/"+stored.Name, stored.URL)
}
