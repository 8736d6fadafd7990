package expr

import (
	"math"
	"strings"
)

// parser types each piece as it reads it.
type parser struct {
	scanner
	token   token
	end     int // of the last token taken
	draws   int // calls of random so far
	depth   int
	names   Names
	program *Program
}

// take returns the present token, and reads the next.
func (p *parser) take() token {
	taken := p.token
	p.end = p.at
	p.token = p.scan()
	return taken
}

func (p *parser) accept(operator string) bool {
	found := p.token.is(operator)
	if found {
		p.take()
	}
	return found
}

func (p *parser) parse() term {
	if p.take(); p.token.is("") {
		fail(1, "it is empty")
	}
	root := p.binary(1)
	if !p.token.is("") {
		p.unexpected("an operator")
	}
	return root
}

var inWords = map[string]string{"and": "&&", "or": "||", "not": "!", "is": "==", "null": "nil", "none": "nil"}

func (p *parser) unexpected(wanted string) {
	if operator, ok := inWords[strings.ToLower(p.token.text)]; ok && p.token.class == nameClass {
		fail(p.token.column, "write %s for %s", operator, p.token)
	}
	fail(p.token.column, "expected %s, found %s", wanted, p.token)
}

// precedences is Go's.
var precedences = func() map[string]int {
	levels := map[string]int{}
	for i, level := range []string{"||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"} {
		for _, operator := range strings.Fields(level) {
			levels[operator] = i + 1
		}
	}
	return levels
}()

func (p *parser) binary(least int) term {
	left := p.unary()
	for p.token.class == operatorClass && precedences[p.token.text] >= least {
		operator, column := p.take(), left.column
		left = combine(operator, left, p.binary(precedences[operator.text]+1))
		left.column = column
	}
	return left
}

func (p *parser) unary() (t term) {
	column := p.token.column
	if p.depth++; p.depth > MaxDepth {
		fail(column, "it is nested more than %d levels deep", MaxDepth)
	}
	switch {
	case p.accept("!"):
		t = truthOf(not{p.unary().need(Bool, "!").truth})
	case p.accept("+"):
		t = p.unary().need(Number, "+")
	case p.accept("-"):
		t = calculate("*", p.unary().need(Number, "-"), literal(-1))
	case p.accept("^"):
		t = calculate("^", p.unary().need(Number, "^"), literal(-1))
	default:
		first, earlier, draws := p.token, len(p.program.readings), p.draws
		t = p.primary()
		called := p.text[p.end-1] == ')'
		for p.accept(".") {
			t = p.member(t)
		}
		if first.class == nameClass {
			p.noteReading(t, first, called, earlier, draws)
		}
	}
	t.column = column
	p.depth--
	return t
}

func (p *parser) primary() term {
	switch p.token.class {
	case numberClass:
		return literal(p.take().number)
	case stringClass:
		return term{kind: String, text: constant[string]{p.take().text}}
	case nameClass:
		name := p.take()
		if p.token.is("(") {
			return p.call(name)
		}
		return p.name(name)
	}
	if !p.accept("(") {
		p.unexpected("a value")
	}
	inner := p.binary(1)
	if !p.accept(")") {
		p.unexpected(`an operator or ")"`)
	}
	return inner
}

func numberOf(n operand[float64]) term { return term{kind: Number, number: n} }

func literal(n float64) term {
	return term{kind: Number, number: constant[float64]{n}, whole: n == math.Trunc(n)}
}

func truthOf(c condition) term { return term{kind: Bool, truth: c} }

// need returns the term, if it is of the kind that an operator or a function needs.
func (t term) need(kind Kind, by string) term {
	if t.kind == Entity && kind == Bool {
		fail(t.column, "%s needs %s, not an entity; compare it with nil", by, kind)
	} else if t.kind != kind {
		fail(t.column, "%s needs %s, not %s", by, kind, t.kind)
	}
	return t
}

func combine(operator token, a, b term) term {
	switch text := operator.text; {
	case text == "&&":
		return truthOf(both{a.need(Bool, text).truth, b.need(Bool, text).truth})
	case text == "||":
		return truthOf(not{both{not{a.need(Bool, text).truth}, not{b.need(Bool, text).truth}}})
	case precedences[text] == precedences["=="]:
		return truthOf(relate(operator, a, b))
	case a.kind == Point && (text == "+" || text == "-"):
		b.need(Point, text)
		return term{kind: Point, number: arithmetic{arithmetics[text], a.number, b.number}, y: arithmetic{arithmetics[text], a.y, b.y}}
	case a.kind == String && text == "+":
		fail(operator.column, "strings cannot be joined")
	}
	return calculate(operator.text, a.need(Number, operator.text), b.need(Number, operator.text))
}

func calculate(operator string, a, b term) term {
	result := numberOf(arithmetic{arithmetics[operator], a.number, b.number})
	switch operator {
	case "+", "-":
		result.whole, result.timed = a.whole && b.whole, a.timed || b.timed
	case "*", "%":
		result.whole = a.whole && b.whole
	case "/":
	default: // it works on bits
		result.whole = true
	}
	return result
}

func relate(operator token, a, b term) condition {
	text := operator.text
	switch ordered := text != "==" && text != "!="; {
	case a.kind == Bool && b.kind == Number && ordered:
		fail(operator.column, "comparisons cannot be chained; join two with &&")
	case a.kind != b.kind:
		fail(operator.column, "%s cannot be compared with %s", a.kind, b.kind)
	case ordered && a.kind != Number && a.kind != String:
		fail(operator.column, "%s has no order; compare it with == or !=", a.kind)
	case text == "!=":
		return not{relate(token{text: "=="}, a, b)}
	case text[0] == '>':
		a, b, text = b, a, "<"+text[1:]
	}
	switch a.kind {
	case Bool:
		return agree{a.truth, b.truth}
	case String:
		return comparison[string]{text, a.text, b.text, func(m *Machine) *stack[[window]string] { return &m.texts }}
	case Entity:
		return comparison[ID]{text, a.entity, b.entity, func(m *Machine) *stack[[window]ID] { return &m.entities }}
	case Point:
		return both{relate(operator, numberOf(a.number), numberOf(b.number)), relate(token{text: text}, numberOf(a.y), numberOf(b.y))}
	}
	if a.timed || b.timed {
		a, b = numberOf(arithmetic{lead, a.number, b.number}), literal(0)
	}
	return comparison[float64]{text, a.number, b.number, func(m *Machine) *stack[[window]float64] { return &m.numbers }}
}
