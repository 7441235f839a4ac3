package tabular

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// Format is what a file's first bytes say that it is.
type Format int

// The formats. Whatever isn't another one is taken for Text.
const (
	Text        Format = iota
	Workbook           // XLSX, or any other zip archive
	OldWorkbook        // XLS, or an XLSX with a password
	Parquet
)

// FormatOf tells the format of a file that has been unpacked.
func FormatOf(file []byte) Format {
	switch string(file[:min(len(file), 4)]) {
	case "PK\x03\x04":
		return Workbook
	case "\xd0\xcf\x11\xe0":
		return OldWorkbook
	case "PAR1":
		return Parquet
	}
	return Text
}

// TooMuchText is the error for a file that holds more than maxBytes.
func TooMuchText(maxBytes int) TooLargeError {
	return TooLargeError(fmt.Sprintf("the file has more than %d MiB of text; split it", maxBytes>>20))
}

// Unpack undoes gzip, if the file's bytes say that it was used, and refuses a result past maxBytes.
func Unpack(file []byte, maxBytes int) ([]byte, error) {
	if !bytes.HasPrefix(file, []byte("\x1f\x8b")) {
		if len(file) > maxBytes {
			return nil, TooMuchText(maxBytes)
		}
		return file, nil
	}
	// The first pass only measures, so that a file past the limit takes no memory.
	size, err := gunzip(io.Discard, file, maxBytes)
	if err != nil {
		return nil, errors.New("the gzip data is damaged or cut short")
	}
	if size > int64(maxBytes) {
		return nil, TooMuchText(maxBytes)
	}
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = gunzip(unpacked, file, maxBytes)
	return unpacked.Bytes(), err
}

func gunzip(w io.Writer, file []byte, maxBytes int) (int64, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return 0, err
	}
	return io.Copy(w, io.LimitReader(r, int64(maxBytes)+1))
}
