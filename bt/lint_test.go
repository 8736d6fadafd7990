package bt_test

import (
	"strings"
	"testing"
)

var soundRoots = []string{
	node("Selector", "", node("Sequence", "", seen, chase), node("Cooldown", `"duration": "2s"`, wait), idle),
	node("MemSequence", "", wait, chase, wait),
	node("Sequence", "", seen, wait),
	node("Sequence", "", wait, node("SetVar", `"var": "alert", "value": true`)),
	node("Sequence", "", node("Wait", `"duration": "0s"`), chase),
	node("Selector", "", node("Timeout", `"duration": "1s"`, idle), chase),
	node("Selector", "", node("Repeat", "", chase), node("Invert", "", wait), idle),
	node("Random", `"weights": [1, {"var": "speed"}]`, idle, chase),
	node("Utility", `"scores": [1, {"var": "speed"}], "margin": 0.5`, idle, chase),
	node("Parallel", `"success": 1`, idle, node("MoveTo", `"entity": "gate", "point": {"x": 1, "y": 2}`)),
	node("Subtree", `"tree": "patrol", "variables": {"speed": {"var": "speed"}, "alert": true}`),
	node("CompareVar", `"var": "speed", "op": ">=", "value": {"var": "speed"}`),
}

func TestCheckIsSilentOnSoundTrees(t *testing.T) {
	for _, root := range soundRoots {
		if problems := stock.Check(folder(file(root)), "main.json"); len(problems) > 0 {
			t.Errorf("%s\n%v", root, problems)
		}
	}
}

func TestCheckWarnsOfTreesThatStillLoad(t *testing.T) {
	for root, want := range map[string]string{
		node("Selector", ""):                                        "no children",
		node("Selector", "", idle, chase):                           "Chase[1]: this child can never run",
		node("Selector", "", node("ForceSuccess", "", seen), chase): "never fails",
		node("MemSequence", "", node("Repeat", "", chase), idle):    "never succeeds",
		node("Random", `"weights": [1, 0]`, idle, chase):            "weight is 0",
		node("Timeout", "", chase):                                  "Timeout is 0",
		node("Sequence", "", wait, chase):                           "use MemSequence",
		node("Sequence", "", wait, seen, wait):                      "use MemSequence",
		node("Sequence", "", wait, call("patrol")):                  "use MemSequence",
	} {
		problems := stock.Check(folder(file(root)), "main.json")
		if len(problems) != 1 || !problems[0].Warning || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s\ngot: %v\nwant: %s", root, problems, want)
		}
		if _, err := stock.Load(folder(file(root)), "main.json"); err != nil {
			t.Error(err)
		}
	}
}

func TestCheckDoesNotTakeAWrongWeightForZero(t *testing.T) {
	problems := stock.Check(folder(file(node("Random", `"weights": [1, {"var": "sped"}]`, idle, chase))), "main.json")
	if len(problems) != 1 || problems[0].Warning {
		t.Errorf("got %v", problems)
	}
}
