//go:build !unix

package token

import "io/fs"

// private has no mode to go by. On Windows, both the cache and the temporary folder are the user's own.
func private(info fs.FileInfo) bool { return info.IsDir() }
