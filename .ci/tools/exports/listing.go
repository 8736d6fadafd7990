package main

import (
	"fmt"
	"go/types"
	"strings"
)

// borrowed ends the line of a member that an internal package declares. apidiff does not look into other
// packages' types, so .ci/api counts the loss of such a line as an incompatible change.
const borrowed = " // from an internal package"

// list gives each exported name, field and method a line that stands on its own, so that a diff needs no context.
func list(module string, public []*types.Package) string {
	var text strings.Builder
	text.WriteString("# The exported API. Written by \".ci/api update\".\n")
	for _, pkg := range public {
		text.WriteString("\n")
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, line := range (lister{pkg}).describe(object) {
					fmt.Fprintf(&text, "%s: %s\n", strings.TrimPrefix(pkg.Path(), module+"/"), line)
				}
			}
		}
	}
	return text.String()
}

type lister struct{ pkg *types.Package }

func (l lister) qualify(other *types.Package) string {
	if other == l.pkg {
		return ""
	}
	return other.Name()
}

func (l lister) spell(t types.Type) string { return types.TypeString(t, l.qualify) }

func (l lister) describe(object types.Object) []string {
	head := types.ObjectString(object, l.qualify)
	switch object := object.(type) {
	case *types.Const:
		return []string{head + " = " + object.Val().ExactString()}
	case *types.TypeName:
		if object.IsAlias() {
			return append([]string{head}, l.members(object)...)
		}
		if _, ok := object.Type().Underlying().(*types.Struct); ok {
			head = "type " + l.spell(object.Type()) + " struct"
		}
		return append([]string{head}, l.members(object)...)
	}
	return []string{head}
}

// members lists a type's fields and methods, but for those that are listed under a public type that it embeds or stands for.
func (l lister) members(name *types.TypeName) (lines []string) {
	add := func(member types.Object, own bool, line string) {
		switch {
		case !member.Exported():
		case member.Pkg() != nil && isInternal(member.Pkg().Path()):
			lines = append(lines, line+borrowed)
		case own:
			lines = append(lines, line)
		}
	}
	t := types.Unalias(name.Type())
	fields, _ := t.Underlying().(*types.Struct)
	if fields != nil {
		for field := range fields.Fields() {
			line := fmt.Sprintf("field %s.%s %s", name.Name(), field.Name(), l.spell(field.Type()))
			if field.Embedded() {
				line += " (embedded)"
			}
			add(field, !name.IsAlias(), line)
		}
	}
	onValue := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		receiver, path := name.Name(), method.Index()
		if onValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		own := !name.IsAlias() && (len(path) == 1 || !fields.Field(path[0]).Exported())
		signature := strings.TrimPrefix(l.spell(method.Type()), "func")
		add(method.Obj(), own, fmt.Sprintf("method (%s) %s%s", receiver, method.Obj().Name(), signature))
	}
	return lines
}
