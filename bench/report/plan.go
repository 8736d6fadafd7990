package main

// pass is one run of the benchmarks that match a pattern, in each of so many rounds. Implementations
// take turns within a pass, so a slow spell of the machine falls on all of them.
type pass struct {
	pattern          string
	rounds           int
	benchtime, quick string
	tags             string // to build with
}

const purego = "purego"

// An iteration of BenchmarkFrame builds its scene and times 25 frames, so small worlds need many.
var plan = []pass{
	{"Tick/tree=(guard|many)//agents=(100|10000)$", 5, "60ms", "5ms", ""},
	{"Tick/tree=guard//agents=100000$", 3, "100ms", "5ms", ""},
	{"Frame///workers=1/agents=(30|100|300)$", 5, "20x", "5x", ""},
	{"Frame//thicket/workers=1/agents=(30|100|300)$", 5, "20x", "5x", purego},
	{"Frame/level///agents=200$", 5, "4x", "1x", ""},
	{"Frame/level///agents=(2000|10000)$", 3, "1x", "1x", ""},
	{"Frame/(crowd|battle|churn|mixed|rooms)//workers=1/agents=(1000|3000|10000|15000)$", 5, "2x", "1x", ""},
	{"Frame/(crowd|battle|churn|mixed)/thicket/workers=1/agents=(1000|3000|10000)$", 5, "2x", "1x", purego},
	{"Frame///workers=1/agents=100000$", 3, "1x", "1x", ""},
	{"Frame//thicket/workers=1/agents=100000$", 3, "1x", "1x", purego},
	{"Frame//thicket$/workers=2/agents=100000$", 3, "1x", "1x", ""},
	{"Paths//agents=300$", 1, "3x", "1x", ""},
	{"Paths//agents=10000$", 1, "2x", "1x", ""},
	{"Crowd/(circle|blocks|head-on)", 3, "1x", "1x", ""},
	{"Round$|Act$|Jumps", 3, "200ms", "1x", ""},
	{"Links", 3, "1x", "1x", ""},
	{"Save|Load$", 3, "3x", "1x", ""},
	{"Reload", 3, "20x", "2x", ""},
	{"BenchmarkRollback", 3, "300ms", "20ms", ""},
	{"Debugger//workers=1", 1, "16x", "2x", ""},
}
