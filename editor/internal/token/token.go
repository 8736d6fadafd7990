// Package token keeps the secret of editors that were given none.
// It is the same in each run, so that an open page finds a restarted editor again.
package token

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"
)

const folder = "thicket-editor"

var wellFormed = regexp.MustCompile(`\b[0-9a-f]{32}\b`)

var ofProcess = sync.OnceValue(generate)

// OfUser returns the user's token, which it makes on first use. It is kept in the cache folder, or else in the
// temporary one. If neither can keep it from other users, it lasts as long as the process.
func OfUser() string {
	for dir := range ownFolders {
		if token, err := keptIn(dir); err == nil {
			return token
		}
	}
	return ofProcess()
}

// Folder returns one that only the user can read, for editors to keep things in.
func Folder() (string, error) {
	for dir := range ownFolders {
		if _, err := keptIn(dir); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("neither the cache folder nor the temporary one can be written")
}

func ownFolders(yield func(string) bool) {
	if cache, err := os.UserCacheDir(); err != nil || yield(filepath.Join(cache, folder)) {
		yield(filepath.Join(os.TempDir(), fmt.Sprint(folder, "-", os.Getuid())))
	}
}

// keptIn only ever appends to the file, and takes its first token. So processes that start
// together agree without a lock, also when they find the file damaged.
func keptIn(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(dir); err != nil || !private(info) {
		return "", errors.Join(err, os.ErrPermission)
	}
	name := filepath.Join(dir, "token")
	if token, err := firstIn(name); err == nil {
		return token, nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString("\n" + generate() + "\n") // a damaged file may end within a line
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	return firstIn(name)
}

func firstIn(name string) (string, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	if token := wellFormed.Find(text); token != nil {
		return string(token), nil
	}
	return "", io.ErrUnexpectedEOF
}

func generate() string {
	var secret [16]byte
	_, _ = rand.Read(secret[:]) // it never fails
	return hex.EncodeToString(secret[:])
}
