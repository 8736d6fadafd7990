package watch

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/thicket/thicket/bt"
)

// disk reads a folder so as to be in the way of those who write it as little as can be.
type disk struct {
	dir    string
	open   func(dir, name string) (fs.File, error)
	failed func(error) // is told why a file could not be read
}

func (d disk) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(os.DirFS(d.dir), name) }

// Open returns a copy, so that the file is closed before it is parsed: on Windows,
// most programs cannot rename another over it while it is open, however it is shared.
func (d disk) Open(name string) (fs.File, error) {
	file, err := d.copy(name)
	if err != nil {
		d.failed(err)
	}
	return file, err
}

func (d disk) copy(name string) (fs.File, error) {
	info, err := fs.Stat(os.DirFS(d.dir), name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() && !info.IsDir() { // a named pipe, say, would block the watcher for ever
		return nil, errors.New("this is not a regular file")
	}
	file, err := d.open(d.dir, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, bt.MaxFileSize+1)) // enough for the loader to refuse it
	if err != nil {
		return nil, err
	}
	return copied{bytes.NewReader(content), info}, nil
}

type copied struct {
	io.Reader
	info fs.FileInfo
}

func (c copied) Stat() (fs.FileInfo, error) { return c.info, nil }
func (c copied) Close() error               { return nil }
