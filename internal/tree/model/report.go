package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// Problem is bt.Problem.
type Problem struct {
	Tree, File             string
	Line, Column           int
	Pointer, Path, Message string
	Warning                bool
}

// Source is a file that has been read.
type Source struct {
	*jsontree.File
	Name string
}

// Origin is where in a file something was written. It is zero for code.
type Origin struct {
	File  *Source
	Value *jsontree.Value
	AtKey bool // the complaint is about the member's name
}

// Or returns fallback in place of the zero Origin.
func (o Origin) Or(fallback Origin) Origin {
	if o.Value == nil {
		return fallback
	}
	return o
}

const maxProblems = 200

// Report collects problems, each once, although a subtree is compiled at each of its calls.
type Report struct {
	Problems []Problem
	seen     map[Problem]bool
	Errors   int
}

// Full reports whether further problems are only counted.
func (r *Report) Full() bool { return len(r.Problems) > maxProblems }

// Add notes a problem at a place.
func (r *Report) Add(p Problem, at Origin) {
	if !p.Warning {
		r.Errors++
	}
	if r.Full() {
		return
	}
	if at.File != nil {
		p.File = at.File.Name
	}
	if at.Value != nil {
		offset := at.Value.Start
		if at.AtKey {
			offset = at.Value.KeyStart
		}
		p.Line, p.Column = at.File.Position(offset)
		p.Pointer = at.Value.Pointer()
	}
	if r.seen[p] {
		return
	}
	if r.seen == nil {
		r.seen = map[Problem]bool{}
	}
	r.seen[p] = true
	if len(r.Problems) == maxProblems {
		p = Problem{Tree: p.Tree, File: p.File, Warning: p.Warning, Message: fmt.Sprintf("stopped after %d problems", maxProblems)}
	}
	r.Problems = append(r.Problems, p)
}

// Sorted returns the problems of each file together, from top to bottom.
func (r *Report) Sorted() []Problem {
	slices.SortStableFunc(r.Problems[:min(len(r.Problems), maxProblems)], func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return r.Problems
}
