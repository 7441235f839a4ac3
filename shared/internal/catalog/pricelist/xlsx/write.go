package xlsx

import (
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/kerb/kerb/shared/internal/catalog/pricelist"
)

// NewWriter starts a workbook with one sheet whose cells are all text, so that
// none is a formula and a code keeps its zeros, also when it is edited.
func (Workbooks) NewWriter(w io.Writer) (pricelist.LineWriter, error) {
	const textFormat, columnWidth = 49, 18
	book := excelize.NewFile()
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return nil, err
	}
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	columns := len(pricelist.Fields())
	return &writer{to: w, book: book, stream: stream, text: text}, errors.Join(
		stream.SetColWidth(1, columns, columnWidth),
		stream.SetColStyle(1, columns, text),
		stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

type writer struct {
	to     io.Writer
	book   *excelize.File
	stream *excelize.StreamWriter
	text   int // the style
	rows   int
}

func (w *writer) WriteLine(cells []string) error {
	values := make([]any, len(cells))
	for i, cell := range cells {
		if cell != "" {
			values[i] = excelize.Cell{StyleID: w.text, Value: cell}
		}
	}
	w.rows++
	return w.stream.SetRow("A"+strconv.Itoa(w.rows), values)
}

func (w *writer) Close() error {
	err := w.stream.Flush()
	if err == nil {
		err = w.book.Write(w.to)
	}
	return errors.Join(err, w.book.Close())
}
