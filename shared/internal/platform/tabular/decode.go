package tabular

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// ErrNotText refuses a file such as a PDF or a picture.
var ErrNotText = errors.New("the file is not text")

// Decoded is a file's text in UTF-8.
type Decoded struct {
	Text     string
	Encoding string // that the file was in
	// Damage says why Text has U+FFFD in place of some bytes. It is nil if all were read.
	// A caller that needs only ASCII, such as numbers, can go on in spite of it.
	Damage error
}

// Decode reads a file in the encoding that its byte order mark names, or else in the given one, or else in a guessed one.
func Decode(file []byte, encoding string) (Decoded, error) {
	if encoding = cmp.Or(byteOrderMark(file), encoding); encoding == "" {
		encoding = guessEncoding(file)
	}
	codec, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return Decoded{}, fmt.Errorf("--encoding %.80q is unknown; try utf-8, gbk, big5, shift_jis, euc-kr or windows-1252", encoding)
	}
	text, err := codec.NewDecoder().Bytes(file)
	if err != nil {
		return Decoded{}, err
	}
	d := Decoded{Text: strings.TrimLeft(string(text), "\ufeff")}
	d.Encoding, _ = htmlindex.Name(codec) // Get's results all have names.
	switch {
	case looksBinary(d.Text):
		return Decoded{}, ErrNotText
	case encoding == "":
		d.Damage = fmt.Errorf("line %d is not UTF-8, and its encoding can't be told: save the file as UTF-8, or pass --encoding "+
			"with gbk, big5, shift_jis, euc-kr, windows-1252, windows-1251, macintosh or the like", firstBadLine(file))
	case d.Encoding == "utf-8" && !utf8.Valid(file):
		d.Damage = fmt.Errorf("line %d is not valid UTF-8; retype it, or save the file again as UTF-8", firstBadLine(file))
	case d.Encoding != "utf-8" && strings.ContainsRune(d.Text, utf8.RuneError):
		d.Damage = fmt.Errorf("the file is not valid %s; pass the right --encoding, or save it as UTF-8", d.Encoding)
	}
	return d, nil
}

func byteOrderMark(file []byte) string {
	switch {
	case bytes.HasPrefix(file, []byte("\xef\xbb\xbf")):
		return "utf-8"
	case bytes.HasPrefix(file, []byte("\xff\xfe")):
		return "utf-16le"
	case bytes.HasPrefix(file, []byte("\xfe\xff")):
		return "utf-16be"
	}
	return ""
}

// looksBinary allows for the odd control character that a real export has.
func looksBinary(text string) bool {
	sample := text[:min(len(text), 1024)]
	controls := 0
	for _, b := range []byte(sample) {
		if b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	return controls > 8+len(sample)/20 || strings.HasPrefix(text, "%PDF")
}

func firstBadLine(file []byte) (number int) {
	for line := range bytes.Lines(file) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}
