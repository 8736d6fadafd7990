package bt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/jsontree"
	"github.com/thicket/thicket/internal/plain"
)

// Problem is one thing wrong with a tree.
type Problem struct {
	// Tree names the tree, or the subtree, that has the problem.
	Tree string
	// File, Line and Column say where it is, if the tree came from a file. They count from 1.
	File         string
	Line, Column int
	// Pointer is the same place as a JSON pointer, such as /root/children/1/params/duration.
	Pointer string
	// Path names the node, such as Selector/Sequence[1]/Attack[0]. The numbers are places among siblings, from 0.
	Path    string
	Message string
	// Warning marks what is probably a mistake but does not stop the tree from loading.
	Warning bool
}

// String returns the problem on one line, with line breaks and terminal escapes from the file spelt out.
func (p Problem) String() string {
	text := fmt.Sprintf("tree %q: ", p.Tree)
	if p.Line > 0 {
		text = fmt.Sprintf("%s:%d:%d: ", p.File, p.Line, p.Column)
	} else if p.File != "" {
		text = p.File + ": "
	}
	if p.Warning {
		text += "warning: "
	}
	if p.Path != "" {
		text += p.Path + ": "
	}
	return plain.Text(text + p.Message)
}

// Problems is the error that compiling or loading returns: everything found wrong, at once.
type Problems []Problem

// Error returns the problems, one a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// origin is where in a file something was written. It is zero for code.
type origin struct {
	file  *treeFile
	value *jsontree.Value
	atKey bool // the complaint is about the member's name
}

func (o origin) or(fallback origin) origin {
	if o.value == nil {
		return fallback
	}
	return o
}

const maxProblems = 200

// report collects problems, each once, although a subtree is compiled at each of its calls.
type report struct {
	problems Problems
	seen     map[Problem]bool
	errors   int
}

func (r *report) full() bool { return len(r.problems) > maxProblems }

func (r *report) add(p Problem, at origin) {
	if !p.Warning {
		r.errors++
	}
	if r.full() {
		return
	}
	if at.file != nil {
		p.File = at.file.name
	}
	if at.value != nil {
		offset := at.value.Start
		if at.atKey {
			offset = at.value.KeyStart
		}
		p.Line, p.Column = at.file.Position(offset)
		p.Pointer = at.value.Pointer()
	}
	if r.seen[p] {
		return
	}
	if r.seen == nil {
		r.seen = map[Problem]bool{}
	}
	r.seen[p] = true
	if len(r.problems) == maxProblems {
		p = Problem{Tree: p.Tree, File: p.File, Warning: p.Warning, Message: fmt.Sprintf("stopped after %d problems", maxProblems)}
	}
	r.problems = append(r.problems, p)
}

// sorted returns the problems of each file together, from top to bottom.
func (r *report) sorted() Problems {
	slices.SortStableFunc(r.problems[:min(len(r.problems), maxProblems)], func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return r.problems
}
