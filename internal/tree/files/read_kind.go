package files

import (
	"cmp"
	"strconv"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/model"
)

// readKind reads a file that is another tree with other defaults.
func (r *treeReader) readKind() *model.Document {
	for _, key := range []string{"root", "variables"} {
		if own := r.Root.Get(key); own != nil {
			r.fail(own, `a kind of another tree has that tree's %q; it can only change "defaults"`, key)
		}
	}
	name := r.Root.Get("kindOf")
	if !r.expect(name, jsontree.String, `"kindOf"`) {
		return nil
	}
	if len(r.loader.chain) > model.MaxDepth {
		r.fail(name, "more than %d files lead to one another", model.MaxDepth)
		return nil
	}
	base := r.readOther(name, "base tree")
	if base == nil {
		return nil
	}
	if cmp.Or(base.KindOf, base).Name == r.tree {
		r.fail(cmp.Or(r.Root.Get("name"), name), "a kind needs a name of its own, and %q is that of its base tree", r.tree)
	}
	var defaults []model.Setting
	for _, member := range r.member(r.Root, "defaults", jsontree.Object).Items {
		switch k := r.variableOf(base, name.Text, member); {
		case k == nil || k.Described.Omits(member):
		case k.Shared():
			r.fail(member, "the whole %s shares variable %q, so a kind cannot give it another default", k.Scope, member.Key)
		default:
			if initial, ok := r.decode(member, k.Described, "variable "+strconv.Quote(member.Key)); ok {
				defaults = append(defaults, model.Setting{Key: k, Value: initial, Origin: r.at(member)})
			}
		}
	}
	return base.Kind(r.tree, r.text(r.Root, "description"), defaults)
}
