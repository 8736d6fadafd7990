//go:build unix

package token

import (
	"io/fs"
	"os"
	"syscall"
)

// private reports whether a folder is this user's alone. In a shared temporary folder, another may have made it first.
func private(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.IsDir() && info.Mode().Perm()&0o077 == 0
}
