package main

import (
	"strings"
	"testing"
)

func TestLimitsOfTrace(t *testing.T) {
	const script = `{"Step": "S"}`
	full := script + strings.Repeat(" ", 4<<20-len(script))
	inFolder(t, map[string]string{"t.json": treeOf(`{"type": "Step"}`), "s.json": script, "full.json": full, "over.json": full + " "})
	commandLine("trace t.json --script full.json").want(t, 0)
	commandLine("trace t.json --script over.json").want(t, 1, "4 MiB")
	for tps, code := range map[string]int{"0.00099": 2, "0.001": 0, "100000": 0, "100001": 2} {
		commandLine("trace t.json --script s.json --tps "+tps).want(t, code)
	}
}
