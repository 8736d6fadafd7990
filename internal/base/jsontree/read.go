package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that Read accepts, in bytes.
const MaxSize = 4 << 20

// MaxLevels is how deep a tree may be. It is checked on trees, but is also the limit to name for a file too deep to parse.
const MaxLevels = 256

// File is a parsed file.
type File struct {
	// Text is the content in UTF-8, without a byte-order mark.
	Text []byte
	Root *Value
	// Duplicates is the members whose key came earlier in the same object. They are not in its Items.
	Duplicates []*Value
}

// Error is a file that is not JSON.
type Error struct {
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Read parses UTF-8, or UTF-16 with a byte-order mark. What is wrong with the content is an *Error.
func Read(r io.Reader) (*File, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSize {
		return nil, &Error{1, 1, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxSize>>20)}
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	f := &File{Text: text}
	if err != nil {
		return nil, f.errorAt(len(text), "the text is not UTF-8; save the file as UTF-8")
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal(text, new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, f.explain(syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	f.Root = f.parse(decoder)
	return f, nil
}

// Position returns the line and column, from 1 and in characters, of a byte offset in Text.
func (f *File) Position(offset int) (line, column int) {
	before := f.Text[:offset]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
}

func (f *File) errorAt(offset int, message string) *Error {
	line, column := f.Position(offset)
	return &Error{line, column, message}
}

const space = " \t\r\n"

// explain names the habits that people bring from other formats.
func (f *File) explain(syntax *json.SyntaxError) *Error {
	if len(bytes.Trim(f.Text, space)) == 0 {
		return f.errorAt(0, "the file is empty")
	}
	if strings.HasPrefix(syntax.Error(), "unexpected end") {
		return f.errorAt(len(f.Text), "the file ends early: a bracket or quote is not closed, or it was only half written")
	}
	at := max(int(syntax.Offset)-1, 0)
	before := bytes.TrimRight(f.Text[:at], space)
	found, _ := utf8.DecodeRune(f.Text[at:])
	switch {
	case strings.Contains(syntax.Error(), "max depth"):
		return f.errorAt(at, fmt.Sprintf("the file is nested too deeply; a tree may have at most %d levels", MaxLevels))
	case strings.Contains(syntax.Error(), "string escape"):
		return f.errorAt(at, `a backslash in a string must be written \\`)
	case found == '/' || found == '#':
		return f.errorAt(at, `JSON has no comments; a node can have a "note" instead`)
	case (found == '}' || found == ']') && bytes.HasSuffix(before, []byte(",")):
		return f.errorAt(len(before)-1, "JSON allows no trailing comma; remove this one")
	case strings.ContainsRune("'‘’“”", found):
		return f.errorAt(at, fmt.Sprintf(`strings need straight double quotes ("), not %c`, found))
	case found == 0:
		return f.errorAt(at, "there is a NUL byte here; save the file as UTF-8")
	case found >= utf8.RuneSelf:
		return f.errorAt(at, fmt.Sprintf("the character %#U cannot stand outside a string", found))
	}
	return f.errorAt(at, syntax.Error())
}

// parse reads text that is known to be valid, and so not too deep.
func (f *File) parse(d *json.Decoder) *Value {
	v := &Value{Kind: Null, Start: f.nextToken(d)}
	v.KeyStart = v.Start
	token, _ := d.Token()
	switch token := token.(type) {
	case string:
		v.Kind, v.Text = String, token
	case json.Number:
		v.Kind, v.Text = Number, token.String()
	case bool:
		v.Kind, v.Text = Bool, strconv.FormatBool(token)
	case json.Delim:
		if v.Kind = Array; token == '{' {
			v.Kind = Object
		}
		f.parseItems(d, v)
	}
	v.End = int(d.InputOffset())
	return v
}

func (f *File) parseItems(d *json.Decoder, v *Value) {
	seen := map[string]bool{}
	for d.More() {
		key, keyStart := strconv.Itoa(len(v.Items)), f.nextToken(d)
		if v.Kind == Object {
			token, _ := d.Token()
			key, _ = token.(string)
		}
		item := f.parse(d)
		item.Key, item.KeyStart, item.Parent = key, keyStart, v
		if seen[key] {
			f.Duplicates = append(f.Duplicates, item)
			continue
		}
		if v.Kind == Object {
			seen[key] = true
		}
		v.Items = append(v.Items, item)
	}
	_, _ = d.Token() // the closing bracket
}

func (f *File) nextToken(d *json.Decoder) int {
	return len(f.Text) - len(bytes.TrimLeft(f.Text[d.InputOffset():], space+",:"))
}
