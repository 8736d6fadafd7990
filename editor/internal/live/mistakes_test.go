package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func (g *game) mistakes() (first []string, total int) {
	var answer struct {
		Mistakes struct {
			First []string
			Total int
		}
	}
	g.ask("poll", nil, &answer)
	return answer.Mistakes.First, answer.Mistakes.Total
}

func (g *game) seek(name string) {
	g.spawn(bt.MustCompile("seeker", endless("Seek", bt.NewVar("goal", ecs.Ref{Name: name}))), "")
}

func TestMistakesAreShownAndSoughtOnceASecond(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		shown := func() bool {
			first, _ := g.mistakes()
			return slices.ContainsFunc(first, func(m string) bool { return strings.Contains(m, `"gate"`) })
		}
		g.seek("gate")
		if g.run(1); !shown() {
			t.Error("the first answer lacks the mistake")
		}
		g.spawn(sheep, "gate")
		if g.run(5); !shown() {
			t.Error("the world was asked again at once")
		}
		if time.Sleep(time.Second); shown() { // on the bubble's clock
			t.Error("the mended mistake is still shown")
		}
	})
}

func TestOnlyTheFirstOfManyMistakesAreSent(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		for i := range 80 {
			g.seek(fmt.Sprint("gate", i))
		}
		g.run(1)
		all := g.Mistakes()
		if first, total := g.mistakes(); len(all) < 80 || total != len(all) || !slices.Equal(first, all[:50]) {
			t.Errorf("got %d of %d, and the world has %d", len(first), total, len(all))
		}
	})
}
