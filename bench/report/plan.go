package main

// pass is one run of the test binary in each of so many rounds. Implementations take turns within a pass,
// so a slow spell of the machine falls on all of them.
type pass struct {
	pattern, benchtime string
	rounds             int
}

// A frame benchmark's iteration builds its scene and times a window of 25 frames. The mixed scene first plays
// its past, so it gets one window a round. Building a million agents takes seconds, so those run once,
// and their frames on one worker.
var (
	fullPlan = []pass{
		{"Memory", "1x", 1},
		{"Tick///agents=10{2,4}$", "60ms", 5},
		{"Tick/tree=guard//agents=100000$", "150ms", 9}, // most targets rest on these
		{"Tick/tree=soldier//agents=100000$", "200ms", 3},
		{"Tick/tree=guard//agents=1000000$", "5x", 1},
		{"Tick/tree=soldier$/thicket-dense/agents=1000000$", "5x", 1},
		{"Frame////agents=(10{2,4}|15000)$", "2x", 3},
		{"Frame/(crowd|battle|churn)///agents=100000$", "2x", 3},
		{"Frame/mixed///agents=100000$", "1x", 3},
		{"Frame/(crowd|battle)//workers=1/agents=1000000$", "1x", 1},
		{"Paths//agents=300$", "5x", 1},
		{"Paths//agents=10000$", "2x", 1},
	}
	quickPlan = []pass{
		{"Memory", "1x", 1},
		{"Tick///agents=10{2,5}$", "5ms", 1},
		{"Frame////agents=(10{2,5}|15000)$", "1x", 1},
	}
)

// releaseImpls is the implementations of Thicket that release 1 has.
const releaseImpls = "impl=thicket(-user|-entry)?$"

// Here it is builds that take turns, a pass at a time, so the passes are short.
var (
	fullReleasePlan = []pass{
		{"Tick/tree=(guard|soldier)/" + releaseImpls + "/agents=1000$", "50ms", 5},
		{"Tick/tree=guard/" + releaseImpls + "/agents=100000$", "100ms", 3},
		{"Tick/tree=soldier/" + releaseImpls + "/agents=100000$", "100ms", 3},
		{"Tick/tree=many/" + releaseImpls, "100ms", 3},
		{"Frame/(crowd|battle|churn)/" + releaseImpls + "//agents=1000$", "4x", 5},
		{"Frame/crowd/" + releaseImpls + "//agents=100000$", "1x", 3},
		{"Frame/battle/" + releaseImpls + "//agents=100000$", "1x", 3},
		{"Frame/churn/" + releaseImpls + "//agents=100000$", "1x", 3},
	}
	fullCrowdPlan    = []pass{{"Crowd/(circle|blocks|head-on|in-line)", "1x", 3}, {"Crowd/big//workers=1", "1x", 1}, {"Crowd/big//workers=2", "1x", 1}}
	quickCrowdPlan   = []pass{{"Crowd/circle", "1x", 1}}
	quickReleasePlan = []pass{
		{"Tick/tree=(guard|soldier)/" + releaseImpls + "/agents=1000$", "5ms", 1},
		{"Tick/tree=many/" + releaseImpls, "5ms", 1},
		{"Frame/(crowd|battle|churn)/" + releaseImpls + "//agents=1000$", "1x", 1},
	}
)
