package pricelist_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist/xlsx"
	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

type workbook struct {
	*excelize.File
	t testing.TB
}

func newWorkbook(t testing.TB, rows ...[]any) workbook {
	return workbook{excelize.NewFile(), t}.sheet("Sheet1", rows...)
}

func (w workbook) sheet(name string, rows ...[]any) workbook {
	_, err := w.NewSheet(name)
	require.NoError(w.t, err)
	for i, row := range rows {
		require.NoError(w.t, w.SetSheetRow(name, "A"+strconv.Itoa(i+1), &row))
	}
	return w
}

func (w workbook) format(cell string, style excelize.Style) workbook {
	id, err := w.NewStyle(&style)
	require.NoError(w.t, err)
	require.NoError(w.t, w.SetCellStyle("Sheet1", cell, cell, id))
	return w
}

func (w workbook) String() string {
	file, err := w.WriteToBuffer()
	require.NoError(w.t, err)
	return file.String()
}

// withSheetXML returns the workbook after an edit to its first sheet's XML.
func (w workbook) withSheetXML(old, replacement string) string {
	file := w.String()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	require.NoError(w.t, err)
	var edited bytes.Buffer
	out := zip.NewWriter(&edited)
	for _, part := range archive.File {
		content, err := fs.ReadFile(archive, part.Name)
		require.NoError(w.t, err)
		if part.Name == "xl/worksheets/sheet1.xml" {
			require.Contains(w.t, string(content), old)
			content = bytes.Replace(content, []byte(old), []byte(replacement), 1)
		}
		to, err := out.Create(part.Name)
		require.NoError(w.t, err)
		_, err = to.Write(content)
		require.NoError(w.t, err)
	}
	require.NoError(w.t, out.Close())
	return edited.String()
}

func cleanWorkbook(t testing.TB) workbook {
	return newWorkbook(t, []any{"Price list"}, nil, []any{"name", "spec", "price", "sku", "stock"},
		[]any{"Crème fraîche", "200 g", 6.72, "0017", 12}, []any{"Ham", "whole", 1299, 17, 1500})
}

func TestAWorkbookGivesItsValuesWhateverTheirFormat(t *testing.T) {
	t.Parallel()
	padded := cleanWorkbook(t)
	require.NoError(t, padded.SetCellInt("Sheet1", "D4", 17))
	for _, file := range []string{
		cleanWorkbook(t).String(),
		gzipped(t, cleanWorkbook(t).String()),
		cleanWorkbook(t).format("C4", excelize.Style{CustomNumFmt: new(`[Red]0.0" yuan"`)}).format("E5", excelize.Style{NumFmt: 3}).String(),
		padded.format("D4", excelize.Style{CustomNumFmt: new("0000")}).String(),
		cleanWorkbook(t).withSheetXML("<v>6.72</v>", "<f>3.36*2</f><v>6.7200000000000006</v>"),
		cleanWorkbook(t).withSheetXML("</sheetData>", `<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>`),
	} {
		s := newShop(t, "CNY")
		s.load(file)
		s.requireShelf(cleanShelf...)
	}
}

func TestAWorkbooksNumbersAreNeverTakenForThousands(t *testing.T) {
	t.Parallel()
	list := func(prices ...any) string {
		return newWorkbook(t, []any{"name", "price"}, []any{"A", prices[0]}, []any{"B", prices[1]}).String()
	}
	s := newShop(t, "EUR")
	require.Contains(t, s.refuse(list(1.299, 5))[0], "--round")
	require.Contains(t, s.refuse(list(1.299, "6,72"))[0], "too many decimals")
	require.Contains(t, s.refuse(list("1.250", 6.72))[0], "--decimal", "numeric cells say nothing about how text is typed")
	s.load(list(1.299, "6,72"), options{Round: true, Decimal: pricelist.Comma})
	s.requireShelf("A 1.30", "B 6.72")
}

func TestAPriceThatExcelTookForADateIsRefused(t *testing.T) {
	t.Parallel()
	for _, style := range []excelize.Style{{NumFmt: 16}, {NumFmt: 58}, {NumFmt: 9}, {CustomNumFmt: new("d.m")}, {CustomNumFmt: new("dd.mm.yyyy")}} {
		file := newWorkbook(t, []any{"name", "price"}, []any{"Tea", 47823}).format("B2", style).String()
		require.Regexp(t, `^row 2, column price: ".*" is not a price`, newShop(t, "EUR").refuse(file)[0])
	}
}

func TestAMergedCellCountsForEachOfItsRows(t *testing.T) {
	t.Parallel()
	book := newWorkbook(t, []any{"品名", "规格", "单价"}, []any{"苹果", "大", 6}, []any{nil, "小", 4}, []any{"梨", "", 3})
	require.NoError(t, book.MergeCell("Sheet1", "A2", "A3"))
	s := newShop(t, "CNY")
	s.load(book.String())
	s.requireShelf("苹果 [大] 6.00", "苹果 [小] 4.00", "梨 3.00")
}

func TestTheOneSheetWithPricesIsFoundAndTwoAreAskedAbout(t *testing.T) {
	t.Parallel()
	header := []any{"name", "price"}
	book := newWorkbook(t, []any{"How to use", "this file"}).sheet("May", header, []any{"Tea", 1}).sheet("Old", header, []any{"Tea", 9})
	require.NoError(t, book.SetSheetVisible("Old", false))
	s := newShop(t, "USD")
	s.load(book.String())
	s.requireShelf("Tea 1.00")

	file := book.sheet("June", header, []any{"Tea", 2}).String()
	require.Equal(t, []string{`the sheets "May", "June" all look like price lists; choose one with --sheet`}, s.refuse(file))
	require.Contains(t, s.refuse(file, options{Sheet: "July"})[0], `there is no sheet "July"`)
	s.load(file, options{Sheet: "june"})
	s.requireShelf("Tea 2.00")
}

func TestADamagedSheetIsNotHalfImported(t *testing.T) {
	t.Parallel()
	for old, damage := range map[string]string{`<row r="5"`: "&\x01<row r=\"5\"", `r="C5"`: `r="A5"`} {
		require.Contains(t, newShop(t, "USD").refuse(cleanWorkbook(t).withSheetXML(old, damage))[0], "damaged")
	}
}

func TestAWorkbookIsRefusedByTheSizeThatItWouldUnpackTo(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: xlsx.MaxUnpackedBytes + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	_, _, err = newShop(t, "USD").try(file.String())
	require.ErrorAs(t, err, new(pricelist.TooLargeError))
}

func TestASmallWorkbookCannotMultiplyOneLongString(t *testing.T) {
	t.Parallel()
	rows := [][]any{{"name", "price"}}
	for range 1100 {
		rows = append(rows, []any{"Tea", 1, strings.Repeat("x", 32_000)})
	}
	_, _, err := newShop(t, "USD").try(newWorkbook(t, rows...).String())
	require.ErrorIs(t, err, pricelist.ErrTooMuchText)

	book := cleanWorkbook(t)
	require.NoError(t, book.SetCellRichText("Sheet1", "F4", slices.Repeat([]excelize.RichTextRun{{Text: "x"}}, 30_000)))
	_, _, err = newShop(t, "USD").try(book.String())
	require.ErrorIs(t, err, tabular.ErrCellTooLong)
}
