package xlsx

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i)general`)
	paddedCode     = regexp.MustCompile(`^00+$`)
)

// dropNumberFormats keeps only the formats that change what a number means:
// dates, times, percentages, and the zeros that make 17 the code 0017.
func dropNumberFormats(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
	}
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = new(readingFormat(*style.NumFmtID, custom[*style.NumFmtID]))
	}
}

// readingFormat takes the id of a number format, and its code unless it is built in.
func readingFormat(id int, code string) int {
	const none, percent, date = -1, 10, 14
	symbols := strings.ToLower(formatLiterals.ReplaceAllString(code, ""))
	switch {
	case paddedCode.MatchString(code):
		return id
	case strings.Contains(symbols, "%"), code == "" && (id == 9 || id == 10):
		return percent
	case strings.ContainsAny(symbols, "ymdhs") && !strings.ContainsAny(symbols, "#?") && !strings.Contains(symbols, "0.0"),
		code == "" && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58):
		return date
	}
	return none
}
