package eval

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// Summary returns the node's params in a short line for people, such as `mood != "calm"`, or "" if it has none.
func (i NodeInfo) Summary() string {
	text := i.n.summary(func(*Field, Binding) string { return "" })
	return evidence.Named(text, func(uint64) string { return "an entity" })
}

// summary shows each param as it was written, unless show returns something else for it.
func (n *Instr) summary(show func(f *Field, b Binding) string) string {
	k := n.Spec.Kind
	if n.Spec.Call != nil {
		return n.Spec.Call.Name
	}
	var list, replacements []string
	for i, b := range n.Args {
		f := k.Fields[i]
		if f.PerChild || f.Form == model.GroupForm || k.Summary == "" && !b.given && len(b.List) == 0 {
			continue
		}
		text := cmp.Or(show(f, b), b.asWritten(f))
		list, replacements = append(list, f.Name+" "+text), append(replacements, "{"+f.Name+"}", text)
	}
	if k.Summary != "" {
		return strings.NewReplacer(replacements...).Replace(k.Summary)
	}
	return strings.Join(list, ", ")
}

func (b Binding) asWritten(f *Field) string {
	switch {
	case b.Formula != nil:
		return b.Formula.Text
	case b.Variable != nil:
		return b.Variable.Name.Value()
	case len(b.List) > 0:
		entries := make([]string, len(b.List))
		for i, entry := range b.List {
			entries[i] = entry.asWritten(f)
		}
		return "[" + strings.Join(entries, ", ") + "]"
	case len(f.Choices) > 0 && !b.Literal.IsValid():
		return f.Choices[0]
	case len(f.Choices) > 0 && b.Literal.Kind() == reflect.String:
		return b.Literal.String()
	}
	return evidence.Display(b.Literal)
}
