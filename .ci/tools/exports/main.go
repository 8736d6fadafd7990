// Command exports prints the exported API of a module's public packages.
package main

import (
	"errors"
	"fmt"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: exports MODULE_FOLDER")
	}
	module, public, err := load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(list(module, public))
}

// load returns the packages that games may import. The demo's are parts of a program, and promise nothing.
func load(root string) (module string, public []*types.Package, err error) {
	config := &packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedModule}
	all, err := packages.Load(config, "./...")
	if err != nil {
		return "", nil, err
	}
	var paths []string
	for _, p := range all {
		if p.Module == nil {
			continue
		}
		module = p.Module.Path
		if p.Name != "main" && !isInternal(p.PkgPath) && !strings.HasPrefix(p.PkgPath, module+"/demo/") {
			paths = append(paths, p.PkgPath)
		}
	}
	if len(paths) == 0 {
		return "", nil, errors.New("found no public packages in " + root)
	}
	config.Mode = packages.NeedName | packages.NeedTypes
	if all, err = packages.Load(config, paths...); err != nil {
		return "", nil, err
	}
	if packages.PrintErrors(all) > 0 {
		return "", nil, errors.New("the public packages do not compile")
	}
	for _, p := range all {
		public = append(public, p.Types)
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return module, public, nil
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }
