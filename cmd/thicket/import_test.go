package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const villageProject = "internal/behavior3/testdata/village.b3"

func expectImportStep(t *testing.T, succeeds bool, want string, args ...string) {
	t.Helper()
	var output bytes.Buffer
	if code := run(args, &output, &output); (code == 0) != succeeds || !strings.Contains(output.String(), want) {
		t.Fatalf("%q: exit code %d, want success %t and %q in\n%s", args, code, succeeds, want, &output)
	}
}

func TestImportedTreesPassCheck(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	expectImportStep(t, true, "Baker.json: 7 nodes", "import", villageProject, "-o", dir, "--map", "again=Repeat")
	expectImportStep(t, true, "steps", "check", "--catalog", filepath.Join(dir, "catalog.json"), filepath.Join(dir, "Baker.json"))
}

func TestImportOverwritesNothingUnasked(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "catalog.json")
	if err := os.WriteFile(mine, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectImportStep(t, false, "--force", "import", villageProject, "-o", dir)
	expectImportStep(t, false, "no node called", "import", villageProject, "-o", filepath.Join(dir, "new"), "--map", "x=Repeat")
	entries, _ := os.ReadDir(dir)
	if content, _ := os.ReadFile(mine); len(entries) != 1 || string(content) != "mine" {
		t.Fatalf("the refusals left %v and %q", entries, content)
	}
	expectImportStep(t, true, "unattached", "import", villageProject, "-o", dir, "--force")
	if content, _ := os.ReadFile(mine); !bytes.Contains(content, []byte("IsHome")) {
		t.Errorf("--force left %q", content)
	}
}
