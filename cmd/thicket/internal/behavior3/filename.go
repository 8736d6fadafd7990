package behavior3

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const maxStemBytes = 100

var (
	unsafeInName  = regexp.MustCompile(`[^\pL\pN\pM_]+`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$`)
)

// fileNames is the names in use, folded as Windows and macOS compare them.
type fileNames map[string]bool

func newFileNames() fileNames { return fileNames{fold(strings.TrimSuffix(CatalogFile, ".json")): true} }

func fold(name string) string { return norm.NFD.String(cases.Fold().String(strings.ToUpper(name))) }

// take returns an unused name, without its extension, that every common file system accepts.
func (used fileNames) take(title string) string {
	base := strings.Trim(unsafeInName.ReplaceAllString(norm.NFC.String(title), "-"), "-")
	base = cmp.Or(strings.TrimRight(strings.ToValidUTF8(base[:min(len(base), maxStemBytes)], ""), "-"), "tree")
	if windowsDevice.MatchString(base) {
		base += "-tree"
	}
	for n := 1; ; n++ {
		if name := numbered(base, n); !used[fold(name)] {
			used[fold(name)] = true
			return name
		}
	}
}

func numbered(base string, n int) string {
	if n == 1 {
		return base
	}
	return base + "-" + strconv.Itoa(n)
}
