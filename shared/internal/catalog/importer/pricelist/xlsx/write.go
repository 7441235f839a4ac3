package xlsx

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/xuri/excelize/v2"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
)

// The workbook is written by hand. Saving one with excelize links in a lookup of
// methods by reflection, after which the linker keeps every exported method of
// every package, and the catalog function's zip passes its limit.

const (
	mainSpace     = `http://schemas.openxmlformats.org/spreadsheetml/2006/main`
	relationTypes = `http://schemas.openxmlformats.org/officeDocument/2006/relationships`
	relations     = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	partType      = `application/vnd.openxmlformats-officedocument.spreadsheetml.`
)

// fixedParts are all of a workbook but its sheet. Style 1 has the format Text.
var fixedParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + partType + `sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + partType + `styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + partType + `worksheet+xml"/></Types>`},
	{"_rels/.rels", relations +
		`<Relationship Id="rId1" Type="` + relationTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook xmlns="` + mainSpace + `" xmlns:r="` + relationTypes + `">` +
		`<bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", relations +
		`<Relationship Id="rId1" Type="` + relationTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relationTypes + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet xmlns="` + mainSpace + `">` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

// sheetHead freezes the first row, and takes the number of columns.
const sheetHead = xml.Header + `<worksheet xmlns="` + mainSpace + `"><sheetViews><sheetView workbookViewId="0">` +
	`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
	`<cols><col min="1" max="%d" width="18" customWidth="1" style="1"/></cols><sheetData>`

// NewWriter starts a workbook with one sheet whose cells are all text, so that
// none is a formula and a code keeps its zeros, also when it is edited.
func (Workbooks) NewWriter(w io.Writer) (pricelist.LineWriter, error) {
	archive := zip.NewWriter(w)
	for _, part := range fixedParts {
		file, err := archive.Create(part[0])
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(file, xml.Header+part[1]); err != nil {
			return nil, err
		}
	}
	file, err := archive.Create("xl/worksheets/sheet1.xml")
	if err != nil {
		return nil, err
	}
	sheet := bufio.NewWriter(file)
	_, err = fmt.Fprintf(sheet, sheetHead, len(pricelist.Fields()))
	return &writer{archive: archive, sheet: sheet}, err
}

type writer struct {
	archive *zip.Writer
	// sheet keeps its first error, so only a row's last write is checked.
	sheet *bufio.Writer
	rows  int
}

// needsCode matches what a cell must spell as _xHHHH_: a character that XML
// can't hold, and the underscore of text that looks like such a code.
var needsCode = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)

func spellOut(match string) string {
	characters := []rune(match)
	return fmt.Sprintf("_x%04X_%s", characters[0], string(characters[1:]))
}

func (w *writer) WriteLine(cells []string) error {
	w.rows++
	fmt.Fprintf(w.sheet, `<row r="%d">`, w.rows)
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		name, err := excelize.CoordinatesToCellName(i+1, w.rows)
		if err != nil {
			return err
		}
		fmt.Fprintf(w.sheet, `<c r="%s" s="1" t="inlineStr"><is><t xml:space="preserve">`, name)
		_ = xml.EscapeText(w.sheet, []byte(needsCode.ReplaceAllStringFunc(cell, spellOut)))
		fmt.Fprint(w.sheet, `</t></is></c>`)
	}
	_, err := w.sheet.WriteString(`</row>`)
	return err
}

func (w *writer) Close() error {
	fmt.Fprint(w.sheet, `</sheetData></worksheet>`)
	return errors.Join(w.sheet.Flush(), w.archive.Close())
}
