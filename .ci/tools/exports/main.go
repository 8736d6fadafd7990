// Command exports describes a module's public packages twice: in listing.txt for people, and in baseline.zip for apidiff.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: exports MODULE_FOLDER OUTPUT_FOLDER")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(root, out string) error {
	module, public, err := load(root)
	if err != nil {
		return err
	}
	baseline, err := pack(module, public)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(out, "baseline.zip"), baseline, 0o644),
		os.WriteFile(filepath.Join(out, "listing.txt"), []byte(list(module, public)), 0o644),
	)
}

// pack writes the format of "apidiff -m -w", which itself would record the absolute path of every source file.
// With an empty file set there are no positions, so the bytes do not change when code moves.
func pack(module string, public []*types.Package) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, write func(io.Writer) error) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store}) // git compresses it better
		if err != nil {
			return err
		}
		return write(entry)
	}
	err := add("module", func(w io.Writer) error {
		_, err := io.WriteString(w, module)
		return err
	})
	for _, pkg := range public {
		err = errors.Join(err, add(pkg.Path()+".x", func(w io.Writer) error { return gcexportdata.Write(w, token.NewFileSet(), pkg) }))
	}
	err = errors.Join(err, archive.Close())
	return packed.Bytes(), err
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
