// Demo shows Thicket's guards in a window, or runs them without one. See -help for its flags.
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
	scene, err := scenes.New(c.scene, c.options)
	exitOn(err, 2)
	exitOn(play(scene, c), 1)
}

func exitOn(err error, code int) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(code)
	}
}

func play(scene *scenes.Scene, c config) error {
	defer scene.Close()
	if c.headless {
		for range c.frames {
			scene.Step(scenes.Input{})
		}
	} else if err := window.Run(scene, window.Options{Frames: c.frames, Screenshot: c.screenshot}); errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w\nTo run without a window, add -headless", err)
	} else if err != nil {
		return err
	}
	if c.frames == 0 {
		return nil
	}
	return writeReport(os.Stdout, scene, c.options.Seed)
}
