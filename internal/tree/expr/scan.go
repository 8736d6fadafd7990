package expr

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// token is a piece of the text. A name, a number or a string has a class; an operator has only its text, and the end has none.
type token struct {
	class  class
	text   string
	column int
	number float64
}

type class uint8

const (
	operatorClass class = iota
	nameClass
	numberClass
	stringClass
)

func (t token) is(operator string) bool { return t.class == operatorClass && t.text == operator }

func (t token) String() string {
	if t.is("") {
		return "the end"
	}
	return strconv.Quote(t.text)
}

type scanner struct {
	text []rune
	at   int
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// peek returns -1 past the end.
func (s *scanner) peek(ahead int) rune {
	if s.at+ahead >= len(s.text) {
		return -1
	}
	return s.text[s.at+ahead]
}

func (s *scanner) while(keep func(rune) bool) string {
	start := s.at
	for s.at < len(s.text) && keep(s.text[s.at]) {
		s.at++
	}
	return string(s.text[start:s.at])
}

// operators has the longer of two that begin alike first.
var operators = strings.Fields("|| && == != <= >= << >> &^ < > + - * / % | ^ & ! ( ) , .")

func (s *scanner) scan() token {
	s.while(func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	column := s.at + 1
	switch r := s.peek(0); {
	case r < 0:
		return token{column: column}
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		return s.number(column)
	case inName(r):
		return token{class: nameClass, text: s.while(func(r rune) bool { return inName(r) || unicode.IsMark(r) }), column: column}
	case r == '"' || r == '\'':
		return s.quoted(column)
	case strings.ContainsRune("‘’“”„", r):
		fail(column, `%c is a curly quote; type ' or "`, r)
	}
	for _, operator := range operators {
		if rune(operator[0]) == s.peek(0) && (len(operator) == 1 || rune(operator[1]) == s.peek(1)) {
			s.at += len(operator)
			return token{text: operator, column: column}
		}
	}
	if s.peek(0) == '=' {
		fail(column, `"=" is not an operator; compare with ==, !=, <= or >=`)
	}
	fail(column, "%q has no meaning here", s.peek(0))
	return token{}
}

func (s *scanner) number(column int) token {
	hex := s.peek(0) == '0' && unicode.ToLower(s.peek(1)) == 'x'
	text := s.while(func(r rune) bool {
		return inName(r) || r == '.' || (r == '+' || r == '-') && !hex && unicode.ToLower(s.peek(-1)) == 'e'
	})
	n, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64) // so 010 is ten, as a designer would think
	if whole, failed := strconv.ParseUint(text, 0, 64); err != nil && failed == nil {
		n, err = float64(whole), nil
	}
	if d, failed := time.ParseDuration(text); err != nil && failed == nil {
		n = float64(d) / second
	} else if err != nil {
		fail(column, "%s is not a number", text)
	}
	return token{class: numberClass, text: text, column: column, number: n}
}

func (s *scanner) quoted(column int) token {
	quote, rest := byte(s.peek(0)), string(s.text[s.at+1:])
	var text strings.Builder
	for rest != "" && rest[0] != quote {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			fail(len(s.text)-utf8.RuneCountInString(rest)+1, `this is not an escape; write a backslash as \\`)
		}
		text.WriteRune(r)
		rest = tail
	}
	if rest == "" {
		fail(column, "the string has no closing %c", quote)
	}
	s.at = len(s.text) - utf8.RuneCountInString(rest) + 1
	return token{class: stringClass, text: text.String(), column: column}
}
