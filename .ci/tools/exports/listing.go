package main

import (
	"fmt"
	"go/types"
	"strings"
)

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

// members lists the fields and methods that users reach through a type. It leaves out those of another
// public type that it stands for or embeds, which have their lines there or in another module's documentation.
func (l lister) members(name *types.TypeName) (lines []string) {
	t := types.Unalias(name.Type())
	if name.IsAlias() && !hidden(t) {
		return nil
	}
	for _, field := range reachableFields(t, map[types.Type]bool{}) {
		line := fmt.Sprintf("field %s.%s %s", name.Name(), field.Name(), l.spell(field.Type()))
		if field.Embedded() {
			line += " (embedded)"
		}
		lines = append(lines, line)
	}
	onValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if name.IsAlias() && types.IsInterface(t) { // a declared interface has its methods in its own line
		all = onValue
	}
	for method := range all.Methods() {
		receiver, path := name.Name(), method.Index()
		if !method.Obj().Exported() || len(path) > 1 && !hidden(t.Underlying().(*types.Struct).Field(path[0]).Type()) {
			continue
		}
		if onValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		signature := strings.TrimPrefix(l.spell(method.Type()), "func")
		lines = append(lines, fmt.Sprintf("method (%s) %s%s", receiver, method.Obj().Name(), signature))
	}
	return lines
}

// reachableFields returns a struct's exported fields, and those that it gets by embedding hidden types.
func reachableFields(t types.Type, seen map[types.Type]bool) (found []*types.Var) {
	fields, ok := pointee(t).Underlying().(*types.Struct)
	if !ok || seen[fields] {
		return nil
	}
	seen[fields] = true
	for field := range fields.Fields() {
		if field.Exported() {
			found = append(found, field)
		}
		if field.Embedded() && hidden(field.Type()) {
			found = append(found, reachableFields(field.Type(), seen)...)
		}
	}
	return found
}

// hidden reports whether a type is declared where users cannot look it up: in an internal package, or unexported.
func hidden(t types.Type) bool {
	named, ok := pointee(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && (!named.Obj().Exported() || isInternal(named.Obj().Pkg().Path()))
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}
