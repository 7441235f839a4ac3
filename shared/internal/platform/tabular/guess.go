package tabular

import (
	"strings"
	"unicode/utf8"
)

// guessEncoding recognises UTF-8, UTF-16, GBK and Windows-1252, since files in them are promised
// to be read without --encoding. Don't extend it: any other encoding has to be named.
//
// It names an encoding only when the bytes look like ordinary text in it.
// Decoding without an error proves little: nearly any bytes are valid Windows-1252.
func guessEncoding(file []byte) string {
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
	const enough = 12 // Chinese characters hardly ever all fall in such a part when there are this many
	return common*10 >= all*7 && inWord < common &&
		(cyrillic < common || common < enough/3) && (hangul < common || common < enough)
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
