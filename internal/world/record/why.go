package record

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// Line is a step in the answer to "why?". It reads as its Subject followed by its Text.
type Line struct {
	Node    int    `json:"node"`
	Depth   int    `json:"depth"`
	Tone    Tone   `json:"tone"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// Tone is an [Outcome] by name, or "" for a remark.
type Tone string

// Values lists the tones, the outcomes' first.
func (Tone) Values() []Tone { return []Tone{"success", "failure", "running", "halted", ""} }

// Choice is a Utility's scores in one tick.
type Choice struct {
	Node   int     `json:"node"`
	Margin float64 `json:"margin"`
	Scores []Score `json:"scores"`
}

// Score is one child's.
type Score struct {
	Node  int      `json:"node"`
	Value *float64 `json:"value"` // nil unless it is finite

	fact evidence.Fact
}

// Label returns what people know a node by.
func Label(n eval.NodeInfo) string { return cmp.Or(n.Name(), n.Type()) }

// Choices lists the scores that were read in the span.
func (s *Span) Choices() (all []Choice) {
	for _, f := range s.Facts {
		if f.Kind != evidence.Score && f.Kind != evidence.Margin {
			continue
		}
		at := slices.IndexFunc(all, func(c Choice) bool { return c.Node == f.Node })
		if at < 0 {
			at, all = len(all), append(all, Choice{Node: f.Node})
		}
		finite := !math.IsNaN(f.Number - f.Number)
		if c := &all[at]; f.Kind == evidence.Margin && finite {
			c.Margin = f.Number
		} else if last := len(c.Scores) - 1; f.Kind == evidence.Score && (last < 0 || c.Scores[last].Node < f.Child) { // a fallback chooses again
			if c.Scores = append(c.Scores, Score{Node: f.Child, fact: f}); finite {
				c.Scores[last+1].Value = &f.Number
			}
		}
	}
	return all
}

// Inputs lists the events that the agent got in the span's tick, and the first value of each thing that its expressions read.
func (s *Span) Inputs() (heard []string, read []evidence.Reading) {
	for _, f := range s.Facts {
		if f.Kind == evidence.Heard {
			heard = append(heard, f.Text)
		} else if r := f.Reading(); f.Kind == evidence.Read && !slices.ContainsFunc(read, func(old evidence.Reading) bool { return old.Of == r.Of }) {
			read = append(read, r)
		}
	}
	return heard, read
}

// visit is all that is known of a node in a span.
type visit struct {
	outcome           Outcome
	ticked, restarted bool
	depth             int
	children          []int // that were visited
	facts             []evidence.Fact
}

type account struct {
	*Span
	visits map[int]*visit
	lines  []Line
}

// Why words the span's tick, in the order of the tree.
func (s *Span) Why() []Line {
	a := account{Span: s, visits: map[int]*visit{}}
	for _, e := range s.Events {
		v := a.visit(e.Node())
		v.restarted = v.restarted || v.outcome == Halted && e.Outcome() != Halted
		v.outcome, v.ticked = e.Outcome(), v.ticked || e.Outcome() != Halted
	}
	for _, f := range s.Facts {
		if f.Kind != evidence.Heard && f.Kind != evidence.Read {
			a.visit(f.Node).facts = append(a.visit(f.Node).facts, f)
		}
	}
	nodes := slices.Sorted(maps.Keys(a.visits))
	for _, node := range nodes {
		if parent := a.visits[s.Tree.Node(node).Parent()]; parent != nil {
			a.visits[node].depth, parent.children = parent.depth+1, append(parent.children, node)
		}
	}
	choices := s.Choices()
	for _, node := range nodes {
		a.tell(node)
		if at := slices.IndexFunc(choices, func(c Choice) bool { return c.Node == node }); at >= 0 {
			a.tellChoice(choices[at])
		}
	}
	return a.lines
}

func (a *account) visit(node int) *visit {
	if a.visits[node] == nil {
		a.visits[node] = &visit{}
	}
	return a.visits[node]
}

func (a *account) tell(node int) {
	v, info := a.visits[node], a.Tree.Node(node)
	verb := [...]string{"succeeded", "failed", "is running", "was halted"}[v.outcome]
	if info.Category() == model.Condition && v.outcome <= Failed {
		verb = [...]string{"is true", "is false"}[v.outcome]
	} else if v.restarted && v.outcome == Running {
		verb = "started afresh"
	}
	params, reason := info.Summary(), ""
	for _, f := range v.facts {
		if f.Kind == evidence.Params {
			params = f.Text
		} else if f.Kind == evidence.Reason && !slices.ContainsFunc(v.children, func(child int) bool { return a.visits[child].ticked }) {
			reason = f.Text
		}
	}
	if params != "" {
		verb = "(" + params + ") " + verb
	}
	if reason != "" {
		verb += ": " + reason
	}
	a.lines = append(a.lines, Line{node, v.depth, Tone("").Values()[v.outcome], Label(info), verb})
	for _, f := range v.facts {
		switch f.Kind {
		case evidence.Taken:
			a.remark(node, f.Child, strings.TrimSuffix("takes over, "+f.Text, ", "))
		case evidence.Untaken:
			a.remark(node, f.Child, "would take over "+cmp.Or(f.Text, "never"))
		}
	}
}

func (a *account) remark(parent, child int, text string) {
	a.lines = append(a.lines, Line{Node: child, Depth: a.visits[parent].depth + 1, Subject: Label(a.Tree.Node(child)), Text: text})
}

func (a *account) tellChoice(c Choice) {
	best := math.Inf(-1)
	for _, score := range c.Scores {
		if score.fact.Number > best {
			best = score.fact.Number
		}
	}
	chosen := func(s Score) bool { return a.visits[s.Node] != nil && a.visits[s.Node].ticked }
	bestTried := slices.ContainsFunc(c.Scores, func(s Score) bool { return chosen(s) && s.fact.Number == best })
	for _, score := range c.Scores {
		text := "scores " + evidence.Number(score.fact.Number)
		if math.IsNaN(score.fact.Number) {
			text = "has no score"
		}
		if score.fact.Text != "" {
			text += " by " + score.fact.Text
		}
		switch {
		case !chosen(score):
		case score.fact.Number == best:
			text += ", the best"
		case bestTried:
			text += ", and is fallen back on"
		default:
			text += ", and goes on: the best is not ahead by more than the margin, " + evidence.Number(c.Margin)
		}
		a.remark(c.Node, score.Node, text)
	}
}
