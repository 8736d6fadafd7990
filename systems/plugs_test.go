package systems_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

// gated has a wall at x = 20, with gates in some rows. Firm sentries stand in all but the last.
func gated(t *testing.T, workers int, gates ...int) (s *throng, sentries []*donburi.Entry) {
	rows := strings.Fields(strings.Repeat(strings.Repeat(".", 20)+"#"+strings.Repeat(".", 59)+" ", 60))
	for _, y := range gates {
		rows[y] = strings.Repeat(".", 80)
	}
	s = &throng{stage: newStage(t, btecs.Options{Workers: workers}, rows...), solid: true}
	for _, y := range gates[:len(gates)-1] {
		post := vec{X: 20.5, Y: float64(y) + 0.5}
		sentries = append(sentries, s.send(post, post, 0.45))
		components.Avoidance.Get(sentries[len(sentries)-1]).Firm = true
	}
	return s, sentries
}

func TestAPluggedGateIsGivenUpForAnother(t *testing.T) {
	for _, gates := range [][]int{{5, 9}, {5, 55}, {5, 12, 30}, {4, 5, 6, 20}, {15, 16, 3}} {
		for _, walkers := range []int{1, 8} {
			for _, x := range []float64{23, 75} {
				s, _ := gated(t, 1, gates...)
				for i := range walkers {
					y := float64(gates[0]) + 0.5
					s.send(vec{X: 15 - float64(i), Y: y}, vec{X: x + float64(i%4), Y: y + float64(i/4*2)}, 0.35)
				}
				s.finish(t, 100*time.Second, step)
				s.wantAtGoals(t, 1.5)
			}
		}
	}
}

func TestAGateIsUsedAgainOnceItIsFree(t *testing.T) {
	s, sentries := gated(t, 1, 5, 55)
	walker := s.send(vec{X: 17, Y: 5.5}, vec{X: 25, Y: 5.5}, 0.35)
	for where(walker).Y < 8 && s.Now() < 10*time.Second {
		s.run(1)
	}
	s.world.Remove(sentries[0].Entity())
	s.agents = s.agents[1:]
	s.finish(t, s.Now()+12*time.Second, step)
	s.wantAtGoals(t, 0.2)
}

func TestAWayRoundAPlugIsTheSameOnAnyWorkersAndAfterASaveOrARollback(t *testing.T) {
	play := func(workers int, meddle func(*throng)) vec {
		s, _ := gated(t, workers, 5, 30)
		walker := s.send(vec{X: 17, Y: 5.5}, vec{X: 25, Y: 5.5}, 0.35).Entity()
		for range 8 {
			s.run(100)
			meddle(s)
		}
		return where(s.world.Entry(walker))
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	want := play(1, func(*throng) {})
	rolled := play(4, func(s *throng) {
		var before btecs.Snapshot
		must(s.Snapshot(&before))
		s.run(150)
		must(s.Restore(&before))
	})
	saved := play(1, func(s *throng) {
		var save bytes.Buffer
		must(s.Save(&save, btecs.SaveOptions{}))
		s.run(150)
		_, err := s.Load(&save, btecs.LoadOptions{Trees: []*bt.Tree{errand}})
		must(err)
	})
	if want.Y < 15 || rolled != want || saved != want {
		t.Errorf("at %v, after rollbacks at %v, and after saves at %v", want, rolled, saved)
	}
}
