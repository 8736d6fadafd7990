package window

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
)

func savePNG(path string, picture image.Image) error {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	if err == nil {
		err = os.WriteFile(path, encoded.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("saving the screenshot: %w", err)
	}
	return nil
}
