//go:build !windows

package watch

import (
	"io/fs"
	"os"
)

func openShared(dir, name string) (fs.File, error) { return os.DirFS(dir).Open(name) }

func isHeld(error) bool { return false }
