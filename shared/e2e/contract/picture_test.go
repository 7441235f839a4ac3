package contract

import (
	"image"
	"image/png"
	"strings"
)

func blankPicture() string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))) // A builder takes every write.
	return file.String()
}
