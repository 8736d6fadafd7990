package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"
)

func TestPitfallAHalfWrittenOrWrongFileLeavesTheOldTreeRunning(t *testing.T) {
	whole := saying("guard", "new")
	for name, text := range map[string]string{"empty": "", "half": whole[:30], "wrong": `{"format": 1, "root": {"type": "Sya"}}`} {
		t.Run(name, func(t *testing.T) {
			f := open(t, watching, map[string]string{"guard.json": saying("guard", "old")})
			g := f.play("guard")
			f.write("guard.json", text)
			f.await("the report", func() bool { return len(f.Problems()) > 0 })
			f.wantProblems("guard.json:")
			g.want("old", 0)
			f.write("guard.json", whole)
			g.await("new")
			g.want("new", 1)
		})
	}
}

func TestEveryWayOfSavingIsNoticedAgainAndAgain(t *testing.T) {
	stage := func(f *folder, text string) string {
		dir, err := os.MkdirTemp(filepath.Dir(f.dir), "")
		must(f.t, err)
		must(f.t, os.WriteFile(filepath.Join(dir, "guard.json"), []byte(text), 0o644))
		return dir
	}
	for name, save := range map[string]func(f *folder, text string){
		"rename over": func(f *folder, text string) {
			f.write("guard.json.tmp", text)
			must(f.t, os.Rename(f.path("guard.json.tmp"), f.path("guard.json")))
		},
		"rename away": func(f *folder, text string) {
			must(f.t, os.Rename(f.path("guard.json"), f.path("guard.json~")))
			f.write("guard.json", text)
		},
		"burst": func(f *folder, text string) {
			for n := range len(text) + 1 {
				f.write("guard.json", text[:n])
			}
		},
		"folder swapped": func(f *folder, text string) {
			staged := stage(f, text)
			must(f.t, os.Rename(f.dir, staged+".old"))
			must(f.t, os.Rename(staged, f.dir))
		},
		"folder gone for a while": func(f *folder, text string) {
			must(f.t, os.RemoveAll(f.dir))
			f.await("the report", func() bool { p := f.Problems(); return len(p) == 1 && !p[0].Warning })
			f.wantProblems("cannot read the folder")
			must(f.t, os.Rename(stage(f, text), f.dir))
		},
		"link redirected": func(f *folder, text string) {
			must(f.t, os.RemoveAll(f.dir))
			if err := os.Symlink(stage(f, text), f.dir); err != nil {
				f.t.Skip(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, watching, map[string]string{"guard.json": saying("guard", "old")})
			g := f.play("guard")
			for round := range 2 {
				save(f, saying("guard", fmt.Sprint(round)))
				g.await(fmt.Sprint(round))
			}
			f.write("guard.json", saying("guard", "in place"))
			g.await("in place")
			g.want("in place", 3)
		})
	}
}

func TestCloseLeavesNoGoroutineAndTheTreesUsable(t *testing.T) {
	f := open(t, watching, map[string]string{"guard.json": saying("guard", "old")})
	f.write("guard.json", saying("guard", "new"))
	must(t, f.Close())
	goleak.VerifyNone(t)
	f.Refresh()
	f.play("guard").want("new", 0)
}
