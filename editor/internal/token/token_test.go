package token

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func setFolders(t *testing.T, home, temporary string) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temporary)
	}
}

// newUser returns the file that the token belongs in.
func newUser(t *testing.T) string {
	setFolders(t, t.TempDir(), t.TempDir())
	cache, err := os.UserCacheDir()
	must(t, err)
	return filepath.Join(cache, folder, "token")
}

func TestEachUserKeepsATokenOfTheirOwn(t *testing.T) {
	newUser(t)
	other := OfUser()
	file := newUser(t)
	token := OfUser()
	if kept, err := firstIn(file); token == other || kept != token || OfUser() != token {
		t.Errorf("the token is %q, another user's %q, and the file has %q, %v", token, other, kept, err)
	}
	info, err := os.Stat(file)
	if must(t, err); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file has mode %v", info.Mode())
	}
}

func TestEditorsThatStartTogetherAgreeWhateverTheFileHolds(t *testing.T) {
	for _, damage := range []string{"no file", "", "\n", "0123abc", "\x00\xff\x00"} {
		file := newUser(t)
		if damage != "no file" {
			must(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(damage), 0o600)))
		}
		tokens := make([]string, 16)
		var starts sync.WaitGroup
		for i := range tokens {
			starts.Go(func() { tokens[i] = OfUser() })
		}
		starts.Wait()
		if kept, err := firstIn(file); err != nil || !slices.Equal(slices.Compact(tokens), []string{kept}) {
			t.Errorf("with %q: the tokens are %q, and the file has %q, %v", damage, tokens, kept, err)
		}
	}
}

func TestWithoutAHomeTheTokenIsKeptElsewhere(t *testing.T) {
	temporary, blocked := t.TempDir(), filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(blocked, nil, 0o600))
	setFolders(t, "", temporary)
	token := OfUser()
	if setFolders(t, blocked, temporary); token == ofProcess() || OfUser() != token {
		t.Error("the temporary folder did not keep the token")
	}
	if setFolders(t, "", blocked); OfUser() != ofProcess() || !wellFormed.MatchString(ofProcess()) {
		t.Errorf("with nowhere to write, the token is %q", OfUser())
	}
}

func TestATokenThatOthersCanReachIsNotUsed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("folders have no mode")
	}
	file := newUser(t)
	exposed := OfUser()
	must(t, os.Chmod(filepath.Dir(file), 0o777))
	if token := OfUser(); token == exposed || token == ofProcess() {
		t.Errorf("got %q, where the open folder has %q", token, exposed)
	}
}
