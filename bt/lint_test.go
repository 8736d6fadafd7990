package bt_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
)

var soundRoots = []string{
	node("If", "", node("Check", `"that": {"expr": "speed > 1 && !alert"}`), node("Limit", "", wait), node("Fail", "")),
	node("Selector", "", node("When", `"event": "hit"`, wait), node("Token", `"pool": "a", "per": {"expr": "target"}`, chase)),
	node("States", `"transitions": [{"to": "b", "event": "hit"}, {"from": "b", "to": "a", "on": "done", "when": {"var": "alert"}}]`,
		`{"type": "Idle", "name": "a"}`, `{"type": "Chase", "name": "b"}`),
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
		node("Subtree", `"tree": "patrol", "variables": {"alert": true}`): `variable "speed" of its own, which hides`,
		node("States", "", idle, chase):                                   "no transition leads to it",
		node("If", "", horn, wait):                                        "use When",
		node("Limit", `"times": 0`, chase):                                "its Limit is 0",
		node("Selector", ""):                                              "no children",
		node("Selector", "", idle, chase):                                 "Chase[1]: this child can never run",
		node("Selector", "", node("ForceSuccess", "", seen), chase):       "never fails",
		node("MemSequence", "", node("Repeat", "", chase), idle):          "never succeeds",
		node("Random", `"weights": [1, 0]`, idle, chase):                  "weight is 0",
		node("Timeout", "", chase):                                        "Timeout is 0",
		node("Sequence", "", wait, chase):                                 "use MemSequence",
		node("Sequence", "", wait, seen, wait):                            "use MemSequence",
		node("Sequence", "", wait, call("walk")):                          "use MemSequence",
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

var (
	horn, awaitHorn = node("OnEvent", `"event": "horn"`), node("WaitForEvent", `"event": "horn"`)
	raise           = node("SetVar", `"var": "alert", "value": true`)
)

func checkWithListener(root string) bt.Problems {
	files := folder(file(root))
	files["listen.json"] = &fstest.MapFile{Data: []byte(callee(node("Sequence", "", horn, node("Succeed", ""))))}
	return stock.Check(files, "main.json")
}

func TestCheckWarnsOfWhatKeepsRunningBehindAnEvent(t *testing.T) {
	guards := []string{
		horn, awaitHorn, call("listen"), node("Sequence", "", seen, horn), node("MemSequence", "", horn, wait),
		node("Selector", "", horn, horn), node("Invert", "", node("Invert", "", horn)), node("UntilSuccess", "", horn),
		node("Cooldown", `"duration": "1s"`, horn), node("Timeout", `"duration": "1s"`, awaitHorn), node("Retry", `"times": 2`, horn),
		node("Parallel", "", seen, horn), node("Random", "", horn, horn), node("Utility", `"scores": [1]`, horn),
	}
	lasting := []string{
		wait, idle, chase, awaitHorn, call("walk"), node("Sleep", `"duration": "1s"`), node("ForceSuccess", "", wait),
		node("MemSequence", "", raise, wait), node("Repeat", `"times": 2`, raise), node("Parallel", "", raise, wait),
	}
	for _, guard := range guards {
		for _, action := range lasting {
			for chain, first := range map[string]string{"Sequence": guard, "Selector": node("Invert", "", guard)} {
				got := checkWithListener(node(chain, "", first, action))
				if len(got) != 1 || !got[0].Warning || !strings.HasSuffix(got[0].Message, "lasts for only one; use Mem"+chain) {
					t.Fatalf("%s of %s and %s: got %v", chain, first, action, got)
				}
				if got := checkWithListener(node("Mem"+chain, "", first, action)); len(got) > 0 {
					t.Fatalf("the advice does not help: %v", got)
				}
			}
		}
	}
}

func TestCheckIsSilentOnSoundUsesOfEvents(t *testing.T) {
	for _, root := range []string{
		node("Sequence", "", horn, seen, raise, node("Wait", "")),
		node("Sequence", "", horn, node("Parallel", "", raise, seen), node("Random", "", raise), node("Retry", "", raise)),
		node("Sequence", "", node("Invert", "", horn), wait),
		node("Sequence", "", node("ForceSuccess", "", call("listen")), wait),
		node("Sequence", "", node("Selector", "", horn, seen), wait),
		node("Sequence", "", node("Parallel", `"success": 1`, horn, seen), wait),
		node("Sequence", "", seen, node("MemSequence", "", horn, wait), raise),
		node("Selector", "", call("listen"), wait),
	} {
		if got := checkWithListener(root); len(got) > 0 {
			t.Errorf("%s\n%v", root, got)
		}
	}
}

func TestCheckDoesNotTakeAWrongWeightForZero(t *testing.T) {
	problems := stock.Check(folder(file(node("Random", `"weights": [1, {"var": "sped"}]`, idle, chase))), "main.json")
	if len(problems) != 1 || problems[0].Warning {
		t.Errorf("got %v", problems)
	}
}
