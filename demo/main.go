// Demo plays Thicket's stealth game and its other scenes in a window, or runs them without one. See -help for its flags.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/thicket/thicket/demo/internal/window"
	"github.com/thicket/thicket/demo/scenes"
)

func main() {
	c, err := parseFlags(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	exitOn(err, 2)
	scene, err := c.open(c.scene)
	exitOn(err, 2)
	exitOn(play(scene, c), 1)
}

func exitOn(err error, code int) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(code)
	}
}

func play(scene *scenes.Scene, c config) (err error) {
	if c.headless {
		for range c.frames {
			scene.Step(scenes.Input{})
		}
	} else {
		scene, err = window.Run(scene, window.Options{Frames: c.frames, Screenshot: c.screenshot, Open: c.open})
	}
	defer scene.Close()
	switch {
	case errors.Is(err, window.ErrNoDisplay):
		return fmt.Errorf("%w\nTo run without a window, add -headless", err)
	case err != nil || c.frames == 0:
		return err
	}
	return writeReport(os.Stdout, scene, c.options.Seed)
}

// open builds a scene. -agents counts only for the one that the command line names.
func (c config) open(name string) (*scenes.Scene, error) {
	if name != c.scene {
		c.options.Agents = 0
	}
	return scenes.New(name, c.options)
}
