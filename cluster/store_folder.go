package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
)

const filePrefix, fileSuffix = "room-", ".save"

// folderStore serves one process, which it makes sure of with a lock. So it can keep the revisions in memory.
type folderStore struct {
	dir       string
	lock      io.Closer
	revisions sync.Map // by name, a *fileRevision
	last      atomic.Int64
}

type fileRevision struct {
	sync.Mutex
	number int64
}

func openFolder(dir string) (*folderStore, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	lock, err := fileutil.TryLockFile(filepath.Join(dir, "lock"), os.O_WRONLY|os.O_CREATE, 0o600)
	if errors.Is(err, fileutil.ErrLocked) {
		err = fmt.Errorf("another process keeps its rooms in %s; for several to share rooms, set Options.Etcd", dir)
	}
	return &folderStore{dir: dir, lock: lock}, err
}

// path escapes capitals too, since some file systems do not tell them from small letters.
func (s *folderStore) path(name string) string {
	file := []byte(filePrefix)
	for _, b := range []byte(name) {
		if strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789-_", b) >= 0 {
			file = append(file, b)
		} else {
			file = fmt.Appendf(file, "%%%02x", b)
		}
	}
	return filepath.Join(s.dir, string(file)+fileSuffix)
}

func (s *folderStore) locked(name string) *fileRevision {
	entry, _ := s.revisions.LoadOrStore(name, &fileRevision{})
	r := entry.(*fileRevision)
	r.Lock()
	return r
}

func (s *folderStore) Get(_ context.Context, name string) ([]byte, int64, error) {
	if _, err := os.Stat(s.path(name)); errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(s.dir) // a folder that has gone is not one without saves
		return nil, 0, err
	}
	r := s.locked(name)
	defer r.Unlock()
	if r.number == 0 {
		r.number = s.last.Add(1)
	}
	save, err := os.ReadFile(s.path(name))
	return save, r.number, err
}

func (s *folderStore) Put(_ context.Context, name string, save []byte, revision int64) (int64, error) {
	r, path := s.locked(name), s.path(name)
	defer r.Unlock()
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && revision == 0 {
		r.number = 0
	} else if revision == 0 || r.number != revision {
		return 0, ErrStale
	}
	if save == nil {
		err := os.Remove(path)
		if err == nil {
			s.revisions.Delete(name)
		}
		return 0, err
	}
	if err := replaceFile(path, save); err != nil {
		return 0, err
	}
	r.number = s.last.Add(1)
	return r.number, nil
}

func replaceFile(path string, content []byte) error {
	file, err := os.OpenFile(strings.TrimSuffix(path, fileSuffix)+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if dir, unopened := os.Open(filepath.Dir(path)); err == nil && unopened == nil {
		_, _ = dir.Sync(), dir.Close() // makes the rename outlast a power cut, where the system can
	}
	return err
}

func (s *folderStore) Names(context.Context) (names []string, _ error) {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		name, _ := url.PathUnescape(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), filePrefix), fileSuffix))
		if filepath.Base(s.path(name)) == entry.Name() {
			names = append(names, name)
		}
	}
	return names, err
}
