package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/editor"
)

// BenchmarkDebugger plays one crowd in turns without the debugger, with it idle, with a page attached, and with a busy page.
// Separate worlds would differ by more than the debugger costs, from where their memory happens to lie.
func BenchmarkDebugger(b *testing.B) {
	const agents = 100_000
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprintf("scene=crowd/workers=%d/agents=%d", workers, agents), func(b *testing.B) {
			crowd := newThicketCrowd(newCrowdScene(agents), ecs.Options{Workers: workers}).(*thicketCrowd)
			defer crowd.close()
			for range warmFrames {
				stepFrame(crowd)
			}
			var base, idle, attached, busy []float64
			for b.Loop() {
				var took [4]float64
				for i := range took {
					turn := (i + len(base)) % len(took) // so that none is always first
					took[turn] = float64(debugTurn(b, crowd, turn > 0, turn > 1, turn > 2))
				}
				base, idle, attached = append(base, took[0]), append(idle, took[1]/took[0]), append(attached, took[2]/took[0])
				busy = append(busy, took[3]/took[0])
			}
			b.ReportMetric(median(base)/turnFrames/agents, "ns/agent")
			b.ReportMetric(100*(median(idle)-1), "unattached-%")
			b.ReportMetric(100*(median(attached)-1), "attached-%")
			b.ReportMetric(100*(median(busy)-1), "busy-%")
		})
	}
}

func median(list []float64) float64 { return slices.Sorted(slices.Values(list))[len(list)/2] }

// A page polls ten times a second, and a turn is a second.
const framesPerPoll, turnFrames = 6, 60

// debugTurn times a second of the game. An attached page watches a guard, has a breakpoint, counts all the guards, searches them
// and compares versions, each as often as a real page does. A busy one's breakpoint is for any guard, and it shows the map.
func debugTurn(b *testing.B, crowd *thicketCrowd, mounted, attached, busy bool) time.Duration {
	p := page{b: b}
	if mounted {
		var err error
		if p.editor, err = editor.New(editor.Options{World: crowd.ai.World}); err != nil {
			b.Fatal(err)
		}
		defer p.editor.Sync()
		defer p.editor.Close()
	}
	var poll string
	if attached {
		p.ask("select", fmt.Sprintf(`{"agent": "%d"}`, uint64(crowd.agents[0])))
		p.ask("breakpoints", fmt.Sprintf(`{"breakpoints": [{"tree": "guard", "path": "Selector", "on": "failure", "any": %t}]}`, busy))
		first := p.ask("poll", "{}")
		poll = fmt.Sprintf(`{"session": %q, "population": %d}`, first.Session, first.Agent.Tree)
		p.ask("poll", poll)
	}
	stepFrame(crowd) // in which the counters are made
	var last pollAnswer
	begin := time.Now()
	for frame := 1; frame <= turnFrames; frame++ {
		if p.editor.Sync() {
			stepFrame(crowd)
		}
		if attached && frame%framesPerPoll == 0 {
			last = p.ask("poll", poll)
		}
	}
	if attached {
		p.send("agents", `{"query": "77777"}`)
		p.send("versions", "{}")
		p.send("versions", "{}")
	}
	if busy {
		p.send("map", "{}")
	}
	took := time.Since(begin)
	if attached && (last.Population.Frames != turnFrames+1 || last.Population.Nodes[0].Ticks < len(crowd.agents)*turnFrames) {
		b.Fatalf("the page was not attached throughout: %+v", last)
	}
	return took
}

type page struct {
	b      *testing.B
	editor *editor.Editor
}

type pollAnswer struct {
	Session    string
	Agent      struct{ Tree int }
	Population struct {
		Frames int
		Nodes  []struct{ Ticks int }
	}
}

func (p page) ask(name, body string) (answer pollAnswer) {
	if err := json.Unmarshal(p.send(name, body), &answer); err != nil {
		p.b.Fatal(err)
	}
	return answer
}

func (p page) send(name, body string) []byte {
	request := httptest.NewRequest(http.MethodPost, "http://localhost/api/live/"+name, strings.NewReader(body))
	request.RemoteAddr = "127.0.0.1:1"
	request.Header.Set("Authorization", "Bearer "+p.editor.Token())
	response, done := httptest.NewRecorder(), make(chan struct{}, 1)
	go func() {
		p.editor.ServeHTTP(response, request)
		done <- struct{}{}
	}()
	for len(done) == 0 {
		runtime.Gosched()
		p.editor.Sync()
	}
	if response.Code != http.StatusOK {
		p.b.Fatalf("%s: %s", name, response.Body)
	}
	return response.Body.Bytes()
}
