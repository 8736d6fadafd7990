package files

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/dryrun"
)

// mostOfOthers is how many problems are sent for a file that is not on show.
const mostOfOthers = 10

type checkRequest struct {
	// File is the one on show.
	File    string   `json:"file"`
	Changes []change `json:"changes"`
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Pointer string `json:"pointer"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
}

// finding is what comes of loading a tree, or of running a test.
type finding struct {
	File     string    `json:"file"`
	Problems []problem `json:"problems"`
	// Reached is the nodes of its tree that a test ticks, if they may be in the file on show.
	Reached []int `json:"reached"`
}

// verdict is a finding that holds while the files that it rests on keep their stamps.
type verdict struct {
	finding
	restsOn map[string]string
}

// check loads every tree as a game would, and runs every test. Trees without problems are left out of its answer.
func (f folder) check(r checkRequest) ([]finding, error) {
	o, err := f.with(r.Changes)
	if err != nil {
		return nil, err
	}
	findings, verdicts, holders := []finding{}, map[string]*verdict{}, o.holders()
	for _, file := range slices.Sorted(maps.Keys(o.files)) {
		l := o.files[file]
		verdicts[file] = o.judge(l, f.verdicts[file])
		found := verdicts[file].finding
		if holder := holders[path.Dir(file)+"/"+l.name]; l.role == treeRole && holder != file {
			message := fmt.Sprintf("the name %q belongs to the tree in %s, so a game that watches the folder ignores this file", l.name, holder)
			found.Problems = append(slices.Clip(found.Problems), problem{File: file, Pointer: "/name", Message: message})
		}
		if file != r.File {
			errs := slices.DeleteFunc(slices.Clone(found.Problems), func(p problem) bool { return p.Warning })
			found.Problems = errs[:min(len(errs), mostOfOthers)]
		}
		if _, touches := verdicts[file].restsOn[r.File]; !touches {
			found.Reached = nil
		}
		if len(found.Problems) > 0 || l.role == testRole {
			findings = append(findings, found)
		}
	}
	f.verdicts = verdicts
	return findings, nil
}

func (o *overlay) judge(l listed, old *verdict) *verdict {
	if old != nil && o.upholds(old) {
		return old
	}
	o.opened = map[string]string{l.File: l.Stamp}
	v := &verdict{finding{File: l.File}, o.opened}
	if l.role == treeRole {
		v.Problems = problemsOf(l.File, o.folder.catalog.Check(o, l.File))
		return v
	}
	run, script, err := o.prepare(l.File)
	if err == nil {
		reached := map[int]bool{}
		run.Test(func(f dryrun.Frame) {
			for _, t := range f.Ticks {
				reached[t.Node.Index()] = true
			}
		})
		v.Reached, err = slices.Sorted(maps.Keys(reached)), script.Problems
	}
	v.Problems = problemsOf(l.File, err)
	return v
}

func (o *overlay) upholds(v *verdict) bool {
	for file, stamp := range v.restsOn {
		if o.files[file].Stamp != stamp {
			return false
		}
	}
	return true
}

func problemsOf(file string, err error) (problems []problem) {
	var list bt.Problems
	if !errors.As(err, &list) && err != nil {
		list = bt.Problems{{Message: err.Error()}}
	}
	for _, p := range list {
		problems = append(problems, problem{cmp.Or(p.File, file), p.Line, p.Column, p.Pointer, p.Message, p.Warning})
	}
	return problems
}
