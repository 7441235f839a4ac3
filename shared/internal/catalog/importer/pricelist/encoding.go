package pricelist

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// decode returns a file's text in UTF-8, and the name of the encoding that it was in.
func decode(file []byte, name string) (text, found string, err error) {
	if marked := unicodeMark(file); marked != "" {
		name = marked
	}
	if name == "" {
		if name = detectEncoding(file); name == "" {
			return "", "", fmt.Errorf("%s is not UTF-8, and its encoding can't be told: save the file as UTF-8, or pass --encoding "+
				"with gbk, big5, shift_jis, euc-kr, windows-1252, windows-1251, macintosh or the like", firstBadLine(file))
		}
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", "", fmt.Errorf("--encoding %s is unknown; try utf-8, gbk, big5, shift_jis, euc-kr or windows-1252", quote(name))
	}
	found, _ = htmlindex.Name(encoding) // Get's results all have names.
	if found == "utf-8" {
		if !utf8.Valid(file) {
			return "", "", fmt.Errorf("%s is not valid UTF-8; retype it, or save the file again as UTF-8", firstBadLine(file))
		}
	} else {
		file, err = encoding.NewDecoder().Bytes(file)
		if err != nil || bytes.ContainsRune(file, utf8.RuneError) {
			return "", "", fmt.Errorf("the file is not valid %s; pass the right --encoding, or save it as UTF-8", found)
		}
	}
	return strings.TrimLeft(string(file), "\ufeff"), found, nil
}

var errNotText = errors.New("the file is not CSV, TSV or XLSX")

func unicodeMark(file []byte) string {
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

// detectEncoding names an encoding only when the bytes look like ordinary text in it.
// Decoding without an error proves little: nearly any bytes are valid Windows-1252.
func detectEncoding(file []byte) string {
	if name := unmarkedUTF16(file); name != "" {
		return name
	}
	switch {
	case utf8.Valid(file):
		return "utf-8"
	case looksChinese(file):
		return "gb18030"
	case looksWestern(file):
		return "windows-1252"
	}
	return ""
}

// unmarkedUTF16 goes by the zero byte that is half of every digit and separator.
func unmarkedUTF16(file []byte) string {
	sample := file[:min(len(file), 4096)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(sample) / 10; {
	case zeros[1] > enough && zeros[1] > 4*zeros[0]:
		return "utf-16le"
	case zeros[0] > enough && zeros[0] > 4*zeros[1]:
		return "utf-16be"
	}
	return ""
}

// looksChinese reports whether the file is mostly the everyday characters of GBK.
func looksChinese(file []byte) bool {
	var all, common, inWord, cyrillic, hangul int
	for i := 0; i < len(file); i++ {
		lead := file[i]
		if lead <= 0x80 { // 0x80 is Windows' euro sign.
			continue
		}
		if i++; i == len(file) || file[i] < '0' {
			return false
		}
		trail := file[i]
		all++
		if trail < 0xa1 || lead < 0xa1 || lead > 0xf7 || lead > 0xa3 && lead < 0xb0 {
			continue
		}
		common++
		// Other scripts' bytes fall in the same range, but only in a part of it.
		if isLetterAt(file, i-2) && !isHighAt(file, i+1) || isLetterAt(file, i+1) && !isHighAt(file, i-2) {
			inWord++
		}
		if lead >= 0xc0 && trail >= 0xe0 || lead >= 0xe0 && trail >= 0xc0 {
			cyrillic++
		}
		if lead <= 0xc8 {
			hangul++
		}
	}
	const telling = 12 // characters; so many Chinese ones hardly ever share such a part
	return common*10 >= all*7 && inWord < common &&
		(cyrillic < common || common < telling/3) && (hangul < common || common < telling)
}

// looksWestern reports whether the file is Latin letters with an accent or a sign here and there.
func looksWestern(file []byte) bool {
	// Unassigned or rare in Windows-1252, and common in Shift JIS, Mac Roman and DOS.
	const foreign = "\x81\x83\x86\x87\x88\x89\x8d\x8e\x8f\x90\x98\x9d\x9f"
	accents := 0
	for i, b := range file {
		_, utf8Size := utf8.DecodeRune(file[i:])
		switch {
		case b < 0x80:
			accents = 0
		case strings.IndexByte(foreign, b) >= 0:
			return false
		case utf8Size > 2 || utf8Size == 2 && b <= 0xc5:
			return false // UTF-8 with a piece of something else pasted in
		case b < 0xc0:
			if b > 0xa0 && b != 0xad && b != 0xb4 && b != 0xb7 && isLetterAt(file, i-1) && isLetterAt(file, i+1) {
				return false // a sign inside a word is another alphabet's letter
			}
		default:
			if accents++; accents > 3 || accents > 1 && !isLetterAt(file, i-accents) && !isLetterAt(file, i+1) {
				return false
			}
		}
	}
	return true
}

func isLetterAt(file []byte, i int) bool {
	return i >= 0 && i < len(file) && file[i]|0x20 >= 'a' && file[i]|0x20 <= 'z'
}

func isHighAt(file []byte, i int) bool {
	return i >= 0 && i < len(file) && file[i] >= 0x80
}

func firstBadLine(file []byte) string {
	number := 0
	for line := range bytes.Lines(file) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return fmt.Sprintf("line %d", number)
}
