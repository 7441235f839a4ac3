//go:build emulator

package awstest

import (
	"bytes"
	"image"
	"image/png"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPictureGoesToTheBucketAndComesBack(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	c.runSample("migrate")
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 640, 10))))

	const images = "/v1/catalog/images"
	reply := c.send(201, c.logIn("admin", adminPassword, "console"), "POST", images, "image/png", file.String())
	name := path.Base(decode[struct{ URL string }](t, reply).URL)
	served := c.call(200, "", "GET", images+"/"+name, "")
	c.aws.with(func() { require.Equal(t, c.aws.objects["/"+bucket+"/"+name], served) })
	header, err := png.DecodeConfig(bytes.NewReader(served))
	require.NoError(t, err)
	require.Equal(t, 640, header.Width)
	c.call(404, "", "GET", images+"/"+strings.Repeat("0", 32)+".png", "")
}
