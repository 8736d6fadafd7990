package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/scenes"
)

type config struct {
	session    session.Options
	frames     int
	headless   bool
	screenshot string
	debug      bool
	addr       string
}

func parseFlags(args []string) (config, error) {
	c := config{session: session.Options{Log: os.Stderr}}
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.StringVar(&c.session.First, "scene", scenes.Names()[0], "the scene's `name`: "+strings.Join(scenes.Names(), ", "))
	flags.IntVar(&c.session.Scene.Agents, "agents", 0, "the `number` of agents (default: the scene's own)")
	flags.Uint64Var(&c.session.Scene.Seed, "seed", 1, "the `number` that decides the layout and all random choices")
	flags.IntVar(&c.session.Scene.Workers, "workers", 0, "the greatest `number` of goroutines that a system uses (default: one a core)")
	flags.BoolVar(&c.session.Scene.Dense, "dense", true, "keep components in dense arrays; -dense=false leaves them where donburi puts them")
	flags.IntVar(&c.frames, "frames", 0, "stop after this `number` of frames and print a JSON summary (default: 600 with -headless but no -debug, 60 with -screenshot)")
	flags.BoolVar(&c.headless, "headless", false, "run without a window, at full speed unless with -debug")
	flags.StringVar(&c.screenshot, "screenshot", "", "save the last frame as `file.png` and exit")
	flags.StringVar(&c.session.Trees, "trees", "", "run the tree files in this `folder` and reload them as they change; an empty or missing one gets the built-in trees")
	flags.StringVar(&c.session.SaveFile, "save", "", "the `file` of F5 and F9 (default: thicket-demo/quick.save in the user's configuration folder)")
	flags.BoolVar(&c.session.Load, "load", false, "start from the quick save")
	flags.BoolVar(&c.debug, "debug", false, "serve the tree editor and debugger, and print their address")
	flags.StringVar(&c.addr, "addr", "127.0.0.1:0", "the `address` of -debug; port 0 is a free one, and any host but loopback gets a token of its own")
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); err != nil {
		if errors.Is(err, flag.ErrHelp) {
			fmt.Println("Usage: go run ./demo [flags]")
			flags.SetOutput(os.Stdout)
			flags.PrintDefaults()
		}
		return c, fmt.Errorf("%w (see -help)", err)
	}
	if err := c.check(flags); err != nil {
		return c, err
	}
	if c.headless && !c.debug {
		c.frames = cmp.Or(c.frames, 600)
	} else if c.screenshot != "" {
		c.frames = cmp.Or(c.frames, 60)
	}
	return c, nil
}

func (c *config) check(flags *flag.FlagSet) error {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: choose a scene with -scene (see -help)", flags.Arg(0))
	case given["agents"] && c.session.Scene.Agents < 1:
		return fmt.Errorf("-agents must be at least 1, not %d", c.session.Scene.Agents)
	case given["frames"] && c.frames < 1:
		return fmt.Errorf("-frames must be at least 1, not %d", c.frames)
	case c.session.Load && (given["scene"] || given["agents"] || given["seed"]):
		return errors.New("-load takes the scene, its agents and the seed from the save, so it cannot go with -scene, -agents or -seed")
	case given["addr"] && !c.debug:
		return errors.New("-addr is the debugger's address, so it needs -debug")
	case !given["screenshot"]:
		return nil
	case c.headless:
		return errors.New("-screenshot needs a window, so it cannot go with -headless")
	case !strings.EqualFold(filepath.Ext(c.screenshot), ".png"):
		return fmt.Errorf("-screenshot must name a .png file, not %q", c.screenshot)
	}
	folder := filepath.Dir(c.screenshot)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("-screenshot: there is no folder %q", folder)
	}
	return nil
}
