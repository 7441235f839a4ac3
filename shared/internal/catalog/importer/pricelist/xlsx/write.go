package xlsx

import (
	"errors"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
)

const (
	textFormat  = 49 // the built-in number format "@"
	columnWidth = 18
)

// NewWriter starts a workbook with one sheet whose cells are all text, so that
// none is a formula and a code keeps its zeros, also when it is edited.
func (Workbooks) NewWriter(out io.Writer) (pricelist.LineWriter, error) {
	w := &writer{out: out, book: excelize.NewFile()}
	if err := w.startSheet(); err != nil {
		return nil, errors.Join(err, w.book.Close())
	}
	return w, nil
}

type writer struct {
	out   io.Writer
	book  *excelize.File
	sheet *excelize.StreamWriter
	style int
	rows  int
}

func (w *writer) startSheet() (err error) {
	if w.style, err = w.book.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return err
	}
	if w.sheet, err = w.book.NewStreamWriter(w.book.GetSheetName(0)); err != nil {
		return err
	}
	columns := len(pricelist.Fields())
	return errors.Join(
		w.sheet.SetColStyle(1, columns, w.style),
		w.sheet.SetColWidth(1, columns, columnWidth),
		w.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

func (w *writer) WriteLine(cells []string) error {
	row := make([]any, len(cells))
	for i, cell := range cells {
		if cell != "" {
			row[i] = excelize.Cell{StyleID: w.style, Value: cell}
		}
	}
	w.rows++
	return w.sheet.SetRow(fmt.Sprint("A", w.rows), row)
}

// Close also removes the temporary file that a large sheet is gathered in.
func (w *writer) Close() error {
	err := w.sheet.Flush()
	if err == nil {
		err = w.book.Write(w.out)
	}
	return errors.Join(err, w.book.Close())
}
