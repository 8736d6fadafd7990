package behavior3

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// template is how a title shows a property, as in "Wait <milliseconds>ms".
var template = regexp.MustCompile(`<[^<>]+>`)

// fillTitle returns a title as the Behavior3 editor shows it. Of two properties with one name, the later counts.
// What names no property is text.
func fillTitle(title string, properties ...[]*jsontree.Value) string {
	const mostRunes = 60 // since a title may show one long value many times
	values := map[string]string{}
	for _, p := range slices.Concat(properties...) {
		if text := p.Text; p.Kind != jsontree.Null || values[p.Key] == "" {
			if p.Kind != jsontree.String {
				text = p.Compact()
			}
			values[p.Key] = fmt.Sprintf("%.*s", mostRunes, text)
		}
	}
	return template.ReplaceAllStringFunc(title, func(match string) string {
		if value, ok := values[strings.Trim(match, "<>")]; ok {
			return value
		}
		return match
	})
}

// defaultsOf returns the properties that a node has unless it says otherwise.
func (p *project) defaultsOf(n *node) []*jsontree.Value {
	if callee := p.treeByID[n.name]; callee != nil {
		return callee.properties
	} else if own := p.ownTypes[n.name]; own != nil {
		return own.properties
	}
	return builtInDefaults[n.name]
}

var builtInDefaults = map[string][]*jsontree.Value{
	"Repeater": property("maxLoop", -1), "RepeatUntilFailure": property("maxLoop", -1), "RepeatUntilSuccess": property("maxLoop", -1),
	"Limiter": property("maxLoop", 1), "MaxTime": property("maxTime", 0), "Wait": property("milliseconds", 0),
}

func property(key string, n int) []*jsontree.Value {
	return jsontree.NewObject().Add(key, jsontree.NewInt(n)).Items
}

// typeTitle names the properties that a type's title shows, since only its nodes have values for them.
func typeTitle(own *node) string {
	var names []*jsontree.Value
	for _, p := range own.properties {
		names = append(names, &jsontree.Value{Kind: jsontree.String, Key: p.Key, Text: p.Key})
	}
	return fillTitle(own.title, names)
}
