package repotest

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// files returns the text of the repository's files that have a suffix, by path.
func files(t *testing.T, suffix string) map[string]string {
	t.Helper()
	root, found := os.DirFS("../../.."), map[string]string{}
	err := fs.WalkDir(root, ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "node_modules" || d.Name() == ".git"):
			return fs.SkipDir
		case strings.HasSuffix(path, suffix):
			text, err := fs.ReadFile(root, path)
			found[path] = string(text)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

var goBlock = regexp.MustCompile("(?s)```go\r?\n(.*?)```")

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestEveryGoSnippetInTheDocsIsCompiledCode(t *testing.T) {
	var sources []string
	for _, code := range files(t, ".go") {
		sources = append(sources, squeeze(code))
	}
	snippets := 0
	for path, page := range files(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
			snippets++
			snippet := squeeze(block[1])
			if !slices.ContainsFunc(sources, func(code string) bool { return strings.Contains(code, snippet) }) {
				t.Errorf("%s: this is not a quotation from any Go file:\n%s", path, block[1])
			}
		}
	}
	if snippets == 0 {
		t.Error("found no snippets")
	}
}
