//go:build emulator

package awstest

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"path"
	"regexp"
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

func TestCodesGoBySESAndSNS(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	c.parameters["MailFrom"], c.parameters["SmsCountries"], c.parameters["IdCard"] = "codes@example.com", "44", "optional"
	c.runSample("migrate")
	const password, phone, email = "a long password", "+447400123456", "rider@example.com"
	c.call(201, "", "POST", "/v1/auth/register", fmt.Sprintf(`{"username":"rider","password":%q,"phone":%q,"email":%q}`, password, phone, email))
	token := c.logIn("rider", password, "passenger")

	for to, sent := range map[string]*[]string{email: &c.aws.mails, phone: &c.aws.texts} {
		c.call(202, token, "POST", "/v1/auth/codes", fmt.Sprintf(`{"purpose":"verify","to":%q}`, to))
		var message string
		c.aws.with(func() { message = strings.Join(*sent, "\n") })
		require.Contains(t, message, to)
		code := regexp.MustCompile(`\b\d{6,8}\b`).FindString(message)
		c.call(200, token, "POST", "/v1/auth/verify", fmt.Sprintf(`{"to":%q,"code":%q,"password":%q}`, to, code, password))
		require.NotContains(t, c.function("auth").Log(), `"`+code)
	}
}
