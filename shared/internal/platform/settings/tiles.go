package settings

import (
	"errors"
	"regexp"
	"strings"
)

// Tiles is the URL template of an XYZ tile server. The zero value names none.
type Tiles struct {
	Template string
	// Origin is the template's scheme, host and port.
	Origin string
}

// tileOrigin admits nothing that has a meaning in a Content-Security-Policy.
var tileOrigin = regexp.MustCompile(`^(https?://[A-Za-z0-9.-]+(?::\d+)?)/`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Tiles) UnmarshalText(text []byte) error {
	template := string(text)
	origin := tileOrigin.FindStringSubmatch(template)
	if origin == nil || !strings.Contains(template, "{z}") || !strings.Contains(template, "{x}") || !strings.Contains(template, "{y}") {
		return errors.New("must be a URL on one host that has {z}, {x} and {y}, such as https://tiles.example.com/{z}/{x}/{y}.png")
	}
	*t = Tiles{Template: template, Origin: origin[1]}
	return nil
}
