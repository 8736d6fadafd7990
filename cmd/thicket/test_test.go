package main

import (
	"strings"
	"testing"
)

const (
	sentry = `{"format": 1, "variables": {"alarm": {"type": "int"}, "foe": {"type": "entity", "event": "hit"}},
	"root": {"type": "States", "params": {"transitions": [
		{"to": "stunned", "event": "hit"},
		{"from": "patrol", "to": "chase", "when": {"expr": "alarm > 0 || target.Health.HP < 30 && distance(target) < 6"}},
		{"from": "stunned", "to": "patrol", "on": "success"}]},
	"children": [{"type": "Idle", "name": "patrol"}, {"type": "Sneak", "name": "chase", "children": [{"type": "Idle"}]},
		{"type": "MemSequence", "name": "stunned", "children": [
			{"type": "Signal", "params": {"event": "ouch", "to": {"var": "foe"}}}, {"type": "Wait", "params": {"duration": "1s"}}]}]}}`
	sentryCatalog = `{"format": 1, "components": {"Health": {"HP": "int"}}, "nodes": [{"type": "Sneak", "category": "decorator", "implemented": true}]}`
)

func traceSentry(t *testing.T, script string) outcome {
	inFolder(t, map[string]string{"t.json": sentry, "c.json": sentryCatalog, "s.json": script})
	o := commandLine("trace t.json --script s.json --catalog c.json")
	o.out = ""
	return o
}

func TestScriptsSignalSetAndExpect(t *testing.T) {
	for _, script := range []string{
		`{"Idle": "R*", "@frames": {
			"1": {"signal": [{"hit": "player"}], "expect": {"halted": ["patrol"], "signalled": ["ouch"], "variables": {"foe": "player"}}},
			"30": {"signal": ["hit"], "set": {"alarm": 2}, "expect": {"started": ["stunned"]}},
			"89": {"expect": {"status": "running", "running": ["stunned"], "halted": []}},
			"91": {"expect": {"running": ["chase", "Idle"]}}}}`,
		`{"Idle": "RRR", "@frames": {"0": {"set": {"target.Health.HP": 29, "target.Position": {"x": 6, "y": 0}}, "expect": {"running": ["patrol"]}},
			"1": {"set": {"Position.x": 1}, "expect": {"running": ["chase"]}}}}`,
		`{"patrol": "S", "Idle": "R", "@frames": {"0": {"expect": {"status": "success", "running": []}}}}`,
		`{"Idle": "RR", "chase": "0F", "@frames": {"0": {"set": {"alarm": 1}}, "1": {"expect": {"status": "failure", "halted": ["Idle"]}}}}`,
	} {
		if o := traceSentry(t, script); o != (outcome{}) {
			t.Errorf("%s\ngot %+v", script, o)
		}
	}
}

func TestScriptsNameWhatIsWrong(t *testing.T) {
	for frames, want := range map[string]string{
		`"1": {"expect": {"status": "success"}}`:       `s.json:1:45: frame 1: expected the status "success", got "running"`,
		`"1": {"expect": {"running": ["chase"]}}`:      `expected running ["chase"], got [Idle "patrol"]`,
		`"1": {"expect": {"running": []}}`:             `expected running [], got`,
		`"1": {"expect": {"started": ["patrol"]}}`:     `expected started ["patrol"], got []`,
		`"1": {"expect": {"signalled": ["ouch"]}}`:     `expected the events`,
		`"1": {"expect": {"variables": {"alarm": 1}}}`: `expected alarm to be 1, got 0`,
		`"1": {"expect": {"running": ["stuned"]}}`:     `did you mean "stunned"`,
		`"1": {"expect": {"variables": {"alam": 1}}}`:  `did you mean "alarm"`,
		`"1": {"expct": {}}`:                           `did you mean "expect"`,
		`"1": {"set": {"Health.Hp": 1}}`:               `did you mean "HP"`,
		`"1": {"set": {"alarm": "loud"}}`:              `"alarm": expected`,
		`"1": {"signal": [{"hit": 3}]}`:                `does not fit variable "foe"`,
		`"1": {"signal": "hit"}`:                       `must be a list`,
		`"2": {}`:                                      `frame 2 never comes`,
		`"1": {}, "01": {}`:                            `listed twice`,
		`"soon": {}`:                                   `a whole number`,
	} {
		traceSentry(t, `{"Idle": "RR", "@frames": {`+frames+`}}`).want(t, 1, want)
	}
	traceSentry(t, `{"Idle": "R", "Wait": "S", "stunned": "R"}`).want(t, 0, `warning: "Wait" is ignored`, `warning: "stunned" is ignored`)
}

func TestNullInAScriptIsNobodyOrNothing(t *testing.T) {
	const start = `{"Idle": "R*", "@frames": {"0": {"set": {"alarm": 2, "Health.HP": 9, "target": "player", "foe": "player"}}, "1": `
	traceSentry(t, start+`{"set": {"alarm": null, "Health.HP": null}, "expect": {"variables": {"alarm": 2, "Health.HP": 9}}}}}`).
		want(t, 0, `warning: "alarm": null counts as omitted`, `warning: "Health.HP": null`)
	traceSentry(t, start+`{"expect": {"variables": {"alarm": null}}}}}`).want(t, 0, `warning: "alarm": null counts as omitted`)
	traceSentry(t, start+`{"set": {"Position": {"x": null, "y": 1}}}}}`).want(t, 0, `warning: "Position": null counts as omitted`)
	traceSentry(t, start+`{"expect": {"variables": {"foe": null}}}}}`).want(t, 1, `expected foe to be null, got "player"`)
	if o := traceSentry(t, start+`{"set": {"target": null, "foe": null}, "expect": {"variables": {"target": "", "foe": null}}}}}`); o != (outcome{}) {
		t.Errorf("got %+v", o)
	}
}

func TestAScriptIsWarnedOfAFractionThatAnIntDrops(t *testing.T) {
	inFolder(t, map[string]string{
		"t.json":      `{"format": 1, "variables": {"harm": {"type": "int", "event": "hit"}}, "root": {"type": "Succeed"}}`,
		"t.test.json": `{"@frames": {"0": {"signal": [{"hit": 2.5}], "expect": {"variables": {"harm": 2}}}}}`,
	})
	o := commandLine("test t.test.json")
	o.out = ""
	o.want(t, 0, `warning: tree "t": the event "hit" carried a number into variable "harm", an int, so its fraction was dropped`)
}

func TestScriptsHaveATimeAndStockComponents(t *testing.T) {
	inFolder(t, map[string]string{
		"t.json": treeOf(`{"type": "Check", "params": {"that": {"expr": "now - Weapon.Ready >= 1s && distance(target) == 3"}}}`),
		"t.test.json": `{"@frames": {"0": {"set": {"Weapon.Ready": "0.5s", "target": "Weapon", "Weapon.Position.x": 3}},
			"89": {"expect": {"status": "failure"}}, "90": {"expect": {"status": "success"}}}}`,
	})
	commandLine("test --strict t.test.json").want(t, 0, "1 passed")
}

func TestTestRunsAFolder(t *testing.T) {
	const calm = `{"Idle": "R", "@frames": {"0": {"expect": {"running": ["patrol"]}}}}`
	inFolder(t, map[string]string{
		"ai/sentry.json": sentry, "ai/catalog.json": sentryCatalog, "ai/sentry.test.json": calm, "ai/tests/sentry.calm.json": calm,
		"ai/jumpy.json":         `{"format": 1, "kindOf": "sentry", "defaults": {"alarm": 1}}`,
		"bad/tests/x.test.json": calm, "bad/y.json": sentry, "bad/y.test.json": `{"Idle": "R"}`, "bad/y.broken.test.json": `{`,
		"bad/y.late.test.json": strings.Replace(calm, "patrol", "chase", 1), "none/y.json": sentry,
	})
	const catalog = " --catalog ai/catalog.json"
	commandLine("test ai"+catalog).want(t, 0, "ok   ai/sentry.test.json\n", "ok   ai/tests/sentry.calm.json\n", "2 tests: 2 passed, 0 failed")
	commandLine("check ai/sentry.json ai/jumpy.json ai/sentry.test.json"+catalog).want(t, 0, "2 files")
	commandLine("graph ai/jumpy.json").want(t, 0, `kind of "sentry" (alarm=1)`)
	commandLine("test none").want(t, 1, "no tests")
	o := commandLine("test bad ai/sentry.test.json" + catalog)
	if strings.Count(o.out, "FAIL bad/") != 4 {
		t.Errorf("got %s", o.out)
	}
	o.out = ""
	o.want(t, 1, "there is no x.json", "expects nothing", "y.broken.test.json:1:", "y.late.test.json:1:44: frame 0", "5 tests: 1 passed, 4 failed")
}

func TestTheDemosTreesPassTheirTests(t *testing.T) {
	commandLine("test --strict ../../demo/scenes/trees --catalog ../../demo/scenes/catalog.json").want(t, 0, " 0 failed")
}
