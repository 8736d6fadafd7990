package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

type coins uint8

var (
	payment = stock.With(
		ecs.Define(ecs.Leaf[struct{ Coins []bt.Param[coins] }, ecs.None]{Name: "Pay"}),
		bt.TypeOf[coins]("coins"),
	)
	describedPayment = must(stock.WithFile(folder(string(must(payment.File()))), "main.json"))
)

func miner(root string) fstest.MapFS {
	const variables = `"gold": {"type": "int", "event": "paid"}, "purse": {"type": "coins"}, "skill": {"type": "number", "event": "taught"}`
	return fstest.MapFS{
		"main.json": {Data: []byte(`{"format": 1, "variables": {` + variables + `}, "root": ` + root + `}`)},
		"earn.json": {Data: []byte(`{"format": 1, "variables": {"amount": {"type": "int"}}, "root": {"type": "Idle"}}`)},
	}
}

func expectFractionWarning(t *testing.T, root string, warns bool) {
	t.Helper()
	for _, catalog := range []*bt.Catalog{payment, describedPayment} {
		got := catalog.Check(miner(root), "main.json")
		if warned := len(got) == 1 && got[0].Warning && strings.Contains(got[0].Message, "floor()"); warned != warns || !warned && len(got) > 0 {
			t.Errorf("%s: got %v", root, got)
		}
	}
	if _, err := payment.Load(miner(root), "main.json"); err != nil {
		t.Error(err)
	}
}

func TestCheckWarnsWhereverAnIntWouldDropAFraction(t *testing.T) {
	for _, use := range []string{
		node("SetVar", `"var": "gold", "value": %s`), node("AddVar", `"var": "gold", "value": %s`), node("CompareVar", `"var": "gold", "value": %s`),
		node("Repeat", `"times": %s`, chase), node("Pay", `"coins": [1, %s]`), node("Subtree", `"tree": "earn", "variables": {"amount": %s}`),
		node("Signal", `"event": "paid", "value": %s`),
	} {
		for text, warns := range map[string]bool{"skill": true, "gold / 2": true, "round(skill * 0.4)": false, "gold * 2 + purse": false} {
			expectFractionWarning(t, fmt.Sprintf(use, `{"expr": "`+text+`"}`), warns)
		}
	}
	for params, warns := range map[string]bool{
		`"event": "paid", "value": {"var": "skill"}`: true, `"event": "paid", "value": 0.5`: true,
		`"event": "paid", "value": {"var": "gold"}`: false, `"event": "paid", "value": 2`: false, `"event": "taught", "value": 0.5`: false,
	} {
		expectFractionWarning(t, node("Signal", params), warns)
	}
	expectFractionWarning(t, node("Wait", `"duration": {"expr": "skill / 3"}`), false)
	expectFractionWarning(t, node("AddVar", `"var": "skill", "value": {"expr": "gold / 3"}`), false)
}
