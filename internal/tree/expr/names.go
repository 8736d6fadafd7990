package expr

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/base/suggest"
)

func (p *parser) name(name token) term {
	switch name.text {
	case "true", "false":
		return truthOf(always(name.text == "true"))
	case "nil":
		return term{kind: Entity, entity: constant[ID]{}}
	}
	if v, ok := p.names.Variable(name.text); ok {
		if v.Kind == Any {
			fail(name.column, "an expression cannot use the variable %s, which is not a number, a bool, a string, an entity or a point", name)
		}
		value := read(field{variable{note(&p.program.Variables, name.text), v.Type.Size()}, 0}, v.Type, v.Kind)
		value.whole = value.whole || v.Whole
		return value
	}
	if c := p.names.Component(name.text); c != nil {
		return p.fields(name, p.own(c), c.Type)
	}
	switch name.text {
	case "self":
		return term{kind: Entity, entity: self{}}
	case "target":
		return read(p.own(Target), idType, Entity)
	case "now":
		return term{kind: Number, number: now{}, timed: true}
	}
	fail(name.column, "nothing is called %s%s", name, p.hint(name))
	return term{}
}

// note adds an entry to a list that lacks it, and returns its place.
func note[T comparable](list *[]T, entry T) int {
	if !slices.Contains(*list, entry) {
		*list = append(*list, entry)
	}
	return slices.Index(*list, entry)
}

func (p *parser) hint(name token) string {
	if operator, ok := inWords[strings.ToLower(name.text)]; ok {
		return "; write " + operator
	}
	if strings.EqualFold(name.text, "time") && !p.token.is(".") {
		return `; the world's time is called "now"`
	}
	known := append(p.names.All(), "self", "target", "now", "true", "false", "nil")
	for _, other := range known {
		if c := p.names.Component(other); c != nil && !p.token.is(".") {
			for _, m := range holderOf(c.Type).members() {
				if strings.EqualFold(m.name, name.text) {
					return fmt.Sprintf("; did you mean %q?", other+"."+m.name)
				}
			}
		}
	}
	if hint := suggest.Hint(name.text, known); hint != "" {
		return hint
	}
	if p.token.is(".") {
		return "; if it is a component, the game must list it in its catalog"
	}
	return "; declare a variable, or put a string in quotes"
}

func (p *parser) own(c *Component) field {
	note(&p.program.Own, c)
	return field{own{c, reflect.New(c.Type).UnsafePointer()}, 0}
}

// on returns a component of an entity.
func (p *parser) on(entity term, c *Component) field {
	if entity.entity == (self{}) {
		return p.own(c)
	}
	note(&p.program.Others, c)
	return field{&other{own{c, reflect.New(c.Type).UnsafePointer()}, entity.entity}, 0}
}

// fields goes down a component until it comes to a value.
func (p *parser) fields(name token, at field, component reflect.Type) term {
	h := holderOf(component)
	for p.follow(&at, &h); KindOf(h.Type) == Any; p.follow(&at, &h) {
		var usable []string
		all := h.members()
		for _, m := range all {
			if m.shape() != nil {
				usable = append(usable, m.name)
			}
		}
		if len(usable) == 0 && h.Kind() == reflect.Pointer {
			fail(name.column, "an expression cannot use %s, which lies behind too many pointers", name)
		} else if len(usable) == 0 {
			fail(name.column, "an expression cannot use %s, which is not a number, a bool, a string, an entity or a point", name)
		}
		if !p.accept(".") {
			fail(name.column, "name a field of it, such as %s.%s", name.text, usable[0])
		}
		outer := name
		name = p.memberName()
		i := slices.IndexFunc(all, func(m member) bool { return m.name == name.text })
		if i < 0 {
			fail(name.column, "%s has no field %s%s", outer.text, name, cmp.Or(suggest.Hint(name.text, usable), "; it has "+strings.Join(usable, ", ")))
		}
		for _, step := range all[i].index {
			p.follow(&at, &h)
			at.offset, h.Type = at.offset+h.Field(step).Offset, h.Field(step).Type
		}
	}
	return read(at, h.Type, KindOf(h.Type))
}

// follow goes to what a field points to, if it is a pointer.
func (p *parser) follow(at *field, h *holder) {
	for ; h.Kind() == reflect.Pointer && h.hops > 0; *h = (holder{h.Elem(), h.hops - 1}) {
		*at, p.program.Follows = field{through{*at, reflect.New(h.Elem()).UnsafePointer()}, 0}, true
	}
}

func (p *parser) memberName() token {
	if p.token.class != nameClass {
		p.unexpected("a name")
	}
	return p.take()
}

// member reads what follows a dot.
func (p *parser) member(of term) term {
	switch name := p.memberName(); {
	case of.kind == Point && strings.EqualFold(name.text, "X"): // as files write it, too
		return numberOf(of.number)
	case of.kind == Point && strings.EqualFold(name.text, "Y"):
		return numberOf(of.y)
	case of.kind == Entity && p.names.Component(name.text) != nil:
		c := p.names.Component(name.text)
		return p.fields(name, p.on(of, c), c.Type)
	case of.kind == Entity:
		fail(name.column, "no component is called %s%s", name, strings.TrimSuffix(p.hint(name), "; declare a variable, or put a string in quotes"))
	default:
		fail(name.column, "%s has no field %s", of.kind, name)
	}
	return term{}
}
