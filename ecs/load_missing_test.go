package ecs_test

import (
	"bytes"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestALoadReportsMissingEntitiesUnlessTheGameDeclaredThemGone(t *testing.T) {
	tree, g := holding(1, new(int)), newGame()
	g.spawn(tree)
	g.spawn(tree)
	g.run(1)
	save := g.save(t)
	wantReport(t, newGame().load(t, save, tree), "{[] [2 of 2 entities, which are not in the world or not where LoadOptions.Entity says]}")

	gone := func(uint64) (donburi.Entity, bool) { return donburi.Null, false }
	report, err := newGame().Load(bytes.NewReader(save), ecs.LoadOptions{Trees: []*bt.Tree{tree}, Entity: gone})
	must(t, err)
	wantReport(t, report, "{[] []}")
}
