// Report runs the benchmarks and writes their results into docs/performance.md, its chart and the README:
//
//	go run -C bench ./report
//
// With -quick it takes one short round, which shows that everything works but is too noisy to publish.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	quick := flag.Bool("quick", false, "run one short round, without the largest worlds")
	root := flag.String("root", "..", "the `folder` that holds README.md and docs")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "report: unexpected argument %q\n", flag.Arg(0))
		os.Exit(2)
	}
	if err := report(*root, *quick); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

func report(root string, quick bool) error {
	// A missing marker should not come to light after minutes of measuring.
	if _, err := render(root, &measurements{}); err != nil {
		return err
	}
	measured, err := measure(quick)
	if err != nil {
		return err
	}
	files, err := render(root, measured)
	if err != nil {
		return err
	}
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	fmt.Print(targetTable(measured))
	return nil
}

// render returns the new text of each file, by path.
func render(root string, m *measurements) (map[string]string, error) {
	r := &m.results
	page, readme := filepath.Join(root, "docs", "performance.md"), filepath.Join(root, "README.md")
	files := map[string]string{filepath.Join(root, "docs", "images", "performance.svg"): chart(r)}
	for _, section := range []struct{ path, name, text string }{
		{page, "machine", machine(r)},
		{page, "targets", targetTable(m)},
		{page, "release", releaseTable(&m.builds)},
		{page, "ticks", tickTable(r)},
		{page, "frames", frameTable(r)},
		{page, "paths", pathTable(r)},
		{page, "crowds", crowdTable(&m.builds)},
		{readme, "headline", headline(r)},
	} {
		if _, read := files[section.path]; !read {
			text, err := os.ReadFile(section.path)
			if err != nil {
				return nil, err
			}
			files[section.path] = string(text)
		}
		text, err := replaceSection(files[section.path], section.name, section.text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", section.path, err)
		}
		files[section.path] = text
	}
	return files, nil
}
