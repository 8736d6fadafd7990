package bt

import (
	"fmt"
	"strings"
)

// Problem is one thing wrong with a tree.
type Problem struct {
	Tree    string
	Path    string // of the node, such as Selector/Sequence[1]/Attack[0]; the numbers are places among siblings
	Message string
}

// String returns the problem on one line.
func (p Problem) String() string {
	if p.Path == "" {
		return fmt.Sprintf("tree %q: %s", p.Tree, p.Message)
	}
	return fmt.Sprintf("tree %q: %s: %s", p.Tree, p.Path, p.Message)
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
