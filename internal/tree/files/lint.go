package files

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/model"
)

// Lint warns of what is probably a mistake in a tree and its subtrees. It knows no node type: each reviews its own nodes.
func Lint(doc *model.Document, report *model.Report) {
	linter{report, map[*model.Document]model.Outlook{}}.tree(doc)
}

type linter struct {
	report *model.Report
	done   map[*model.Document]model.Outlook
}

func (l linter) tree(doc *model.Document) model.Outlook {
	doc = cmp.Or(doc.KindOf, doc)
	if _, ok := l.done[doc]; !ok {
		l.done[doc] = l.node(doc, doc.Root, []string{doc.Root.Kind.Name})
	}
	return l.done[doc]
}

func (l linter) node(doc *model.Document, s *model.Spec, path []string) model.Outlook {
	below := func(child int) []string {
		return append(slices.Clip(path), model.PathStep(s.Children[child].Kind.Name, child, false))
	}
	r := model.Review{Spec: s, Warn: func(child int, format string, args ...any) {
		at, path := s.Origin, path
		if child != model.Itself {
			at, path = s.Children[child].Origin, below(child)
		}
		if !l.report.Full() {
			l.report.Add(model.Problem{Tree: doc.Name, Path: strings.Join(path, "/"), Message: fmt.Sprintf(format, args...), Warning: true}, at)
		}
	}}
	for i, child := range s.Children {
		r.Below = append(r.Below, l.node(doc, child, below(i)))
	}
	fewest, most := s.Kind.Children()
	switch k := s.Kind; {
	case s.Call != nil && s.Call.Callee != nil:
		warnOfHiding(doc, r)
		return l.tree(s.Call.Callee)
	case len(s.Children) < fewest || len(s.Children) > most:
	case k.Category == model.Composite && len(s.Children) == 0:
		r.Warn(model.Itself, "the composite has no children, so it always fails")
		return model.Fails
	case k.Review != nil:
		return k.Review(r)
	case k.Category == model.Condition:
		return model.Either
	case k.Endless:
		return model.Outlook{Runs: true}
	}
	return model.Anything
}

// warnOfHiding finds a subtree's private variables that look like its caller's, but are not.
func warnOfHiding(caller *model.Document, r model.Review) {
	for _, k := range r.Call.Callee.Variables {
		name, given := k.Name.Value(), func(s model.Setting) bool { return s.Key.Name == k.Name }
		if k.Scope == model.TreeScope && caller.Variable(name) != nil && !slices.ContainsFunc(r.Call.Settings, given) {
			r.Warn(model.Itself, `tree %q has a variable %q of its own, which hides this tree's; pass {"var": %[2]q}, give it a value, or give it "scope": "agent"`,
				r.Call.Name, name)
		}
	}
}
