package bt

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// Summary returns the node's params in a short line for people, such as `mood != "calm"`, or "" if it has none.
func (i NodeInfo) Summary() string {
	text := i.n.summary(func(*field, binding) string { return "" })
	return evidence.Named(text, func(uint64) string { return "an entity" })
}

// summary shows each param as it was written, unless show returns something else for it.
func (n *instr) summary(show func(f *field, b binding) string) string {
	k := n.spec.Kind
	if n.spec.Call != nil {
		return n.spec.Call.Name
	}
	var list, replacements []string
	for i, b := range n.args {
		f := k.Fields[i]
		if f.PerChild || f.Form == model.GroupForm || k.Summary == "" && !b.given && len(b.list) == 0 {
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

func (b binding) asWritten(f *field) string {
	switch {
	case b.formula != nil:
		return b.formula.Text
	case b.variable != nil:
		return b.variable.Name.Value()
	case len(b.list) > 0:
		entries := make([]string, len(b.list))
		for i, entry := range b.list {
			entries[i] = entry.asWritten(f)
		}
		return "[" + strings.Join(entries, ", ") + "]"
	case len(f.Choices) > 0 && !b.literal.IsValid():
		return f.Choices[0]
	case len(f.Choices) > 0 && b.literal.Kind() == reflect.String:
		return b.literal.String()
	}
	return evidence.Display(b.literal)
}
