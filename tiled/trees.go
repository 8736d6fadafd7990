package tiled

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tree/value"
)

func (o *Object) treeName() string {
	for _, p := range o.Properties {
		if alike(p.Name, "tree") && (p.Type == "" || p.Type == "string" || p.Type == "file") { // an oak may have a bool of that name
			name := strings.TrimSpace(p.Value)
			if p.Type == "file" {
				name = name[strings.LastIndexAny(name, `/\`)+1:]
			}
			return strings.TrimSuffix(name, ".json")
		}
	}
	return ""
}

// giveTrees asks for each tree once, so that its agents share its batches.
func giveTrees(objects []*Object, find func(name string) (*bt.Tree, error)) error {
	byID, trees := map[string]*Object{}, map[string]*bt.Tree{}
	for _, o := range objects {
		byID[fmt.Sprint(o.ID)] = o
	}
	for _, o := range objects {
		name := o.treeName()
		if name == "" {
			continue
		}
		var err error
		if trees[name] == nil && find == nil {
			err = errors.New("the Options have no Tree to find it with")
		} else if trees[name] == nil {
			if trees[name], err = find(name); err == nil && trees[name] == nil {
				err = errors.New("there is no such tree")
			}
		}
		if err == nil {
			o.Tree, err = o.configured(trees[name], byID)
		}
		if err != nil {
			return fmt.Errorf("object %q, with the tree %q: %w", o.Name, name, err)
		}
	}
	return nil
}

func (o *Object) configured(tree *bt.Tree, byID map[string]*Object) (*bt.Tree, error) {
	overrides, variables := map[string]any{}, tree.Variables()
	if len(o.Route) > 1 && o.Route[0] == o.Position { // an agent that is drawn as a line walks it
		overrides["route"] = o.Route
	}
	for _, p := range slices.Backward(o.Properties) { // so that its own come last
		i := slices.IndexFunc(variables, func(v bt.VariableInfo) bool { return v.Path == p.Name })
		if i < 0 {
			i = slices.IndexFunc(variables, func(v bt.VariableInfo) bool { return alike(v.Path, p.Name) })
		}
		if i < 0 || p.Type == "object" && p.Value == "0" { // the game's own business, or a reference that is not set
			continue
		}
		v := variables[i]
		if v.World || v.Squad {
			return nil, fmt.Errorf("property %q: that variable is shared, so one object cannot set it", p.Name)
		}
		parsed, err := valueOf(p, v.Type, byID)
		if err != nil {
			return nil, fmt.Errorf("property %q: %w", p.Name, err)
		}
		overrides[v.Path] = parsed
	}
	return tree.WithOverrides(overrides), nil
}

// valueOf reads a property as a value of some type. A duration may be a plain number of seconds, and a list is JSON.
func valueOf(p *tmx.Property, t reflect.Type, byID map[string]*Object) (any, error) {
	text := p.Value
	if p.Type == "object" {
		other := byID[text]
		if other == nil {
			return nil, fmt.Errorf("it refers to object %s, which the map does not have", text)
		}
		return other.as(t)
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && t == reflect.TypeFor[time.Duration]() {
		text += "s"
	}
	parsed, err := value.Parse(text, t)
	if err != nil {
		return nil, err
	}
	pointer := reflect.New(t)
	pointer.Elem().Set(parsed)
	return pointer.Interface(), nil
}

// as returns an object as the value of a variable.
func (o *Object) as(t reflect.Type) (any, error) {
	ref := ecs.Ref{Name: o.Name}
	for _, form := range []any{ref, []ecs.Ref{ref}, o.Position, o.Route} {
		if reflect.TypeOf(form) == t {
			o.known = true
			return form, nil
		}
	}
	return nil, fmt.Errorf("an object can be an entity, a point, or a list of either, but the variable is a %v", t)
}
