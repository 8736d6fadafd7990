package repotest

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced   = regexp.MustCompile("(?s)```.*?```")
	codeSpan = regexp.MustCompile("`[^`\n]*`")
	// link finds the target of an inline link or image, of a reference, and of an HTML tag.
	link        = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]^]+\]: +|\b(?:src|href)=")([^)\s"]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the fragments that GitHub gives a page's headings.
func anchors(page string) (all []string) {
	for _, h := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return all
}

func TestRelativeLinksAndImagesExist(t *testing.T) {
	pages, links := files(t, ".md"), 0
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(fenced.ReplaceAllString(page, ""), ""), -1) {
			to, err := url.Parse(match[1])
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if err != nil || to.Scheme != "" || to.Host != "" {
				continue
			}
			links++
			target := name
			if to.Path != "" {
				target = path.Join(path.Dir(name), to.Path)
			}
			if _, err := fs.Stat(os.DirFS("../../.."), target); err != nil {
				t.Errorf("%s links to %s: %v", name, match[1], err)
			} else if other, ok := pages[target]; ok && to.Fragment != "" && !slices.Contains(anchors(other), to.Fragment) {
				t.Errorf("%s links to %s, but there is no such heading", name, match[1])
			}
		}
	}
	if links == 0 {
		t.Error("found no links")
	}
}
