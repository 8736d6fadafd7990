// Report runs the benchmarks and writes their results into docs/performance.md, its chart and the README:
//
//	go run -C bench ./report -save /tmp/results.txt   # measure, and keep the raw results
//	go run -C bench ./report -from /tmp/results.txt   # write the pages again without measuring
//
// To add a figure, give its benchmark a pass in plan.go, and a row or a section in sections.go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type options struct {
	quick            bool
	root, save, from string
}

func main() {
	var o options
	flag.BoolVar(&o.quick, "quick", false, "run one short round, which is too noisy to publish")
	flag.StringVar(&o.root, "root", "..", "the `folder` that holds README.md and docs")
	flag.StringVar(&o.save, "save", "", "keep the raw results in this `file`")
	flag.StringVar(&o.from, "from", "", "do not measure, but read the `file` that -save wrote")
	flag.Parse()
	if flag.NArg() > 0 || o.from != "" && (o.quick || o.save != "") {
		flag.Usage()
		os.Exit(2)
	}
	if err := report(o); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

func report(o options) error {
	// A missing marker should not come to light after minutes of measuring.
	if _, err := render(o.root, &results{}); err != nil {
		return err
	}
	raw, err := o.rawResults()
	if err != nil {
		return err
	}
	r, err := parse(raw)
	if err != nil {
		return err
	}
	files, err := render(o.root, r)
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
	return nil
}

func (o options) rawResults() (string, error) {
	if o.from != "" {
		raw, err := os.ReadFile(o.from)
		return string(raw), err
	}
	var raw strings.Builder
	save := func() error {
		if o.save == "" {
			return nil
		}
		return os.WriteFile(o.save, []byte(raw.String()), 0o644)
	}
	if err := save(); err != nil { // nor should a file that cannot be written
		return "", err
	}
	err := measure(&raw, o.quick)
	return raw.String(), errors.Join(err, save())
}

// render returns the new text of each file, by path.
func render(root string, r *results) (map[string]string, error) {
	files := map[string]string{filepath.Join(root, "docs", "images", "performance.svg"): chart(r)}
	for page, sections := range pages {
		path := filepath.Join(root, page)
		old, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[path] = string(old)
		for _, s := range sections {
			if files[path], err = replaceSection(files[path], s.marker, s.text(r)); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return files, nil
}
