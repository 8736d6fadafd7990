package bt

import (
	"fmt"
	"strings"

	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/tree/model"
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
	return printable.Text(text + p.Message)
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

// errorOf takes nil for no problems.
func errorOf(r *model.Report) error {
	if r == nil {
		return nil
	}
	return problemsOf(r)
}

func problemsOf(r *model.Report) (problems Problems) {
	for _, p := range r.Sorted() {
		problems = append(problems, Problem(p))
	}
	return problems
}
