// Demo plays Thicket's stealth game and its other scenes in a window, or runs them without one. See -help for its flags.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/internal/window"
	"github.com/thicket/thicket/demo/scenes"
)

func main() {
	c, err := parseFlags(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	exitOn(err, 2)
	s, err := session.Open(c.session)
	exitOn(err, 2)
	exitOn(play(s, c), 1)
}

func exitOn(err error, code int) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(code)
	}
}

func play(s *session.Session, c config) (err error) {
	defer s.Close()
	if c.headless {
		runHeadless(s, c.frames)
	} else {
		err = window.Run(s, window.Options{Frames: c.frames, Screenshot: c.screenshot})
	}
	switch {
	case errors.Is(err, window.ErrNoDisplay):
		return fmt.Errorf("%w\nTo run without a window, add -headless", err)
	case err != nil || c.frames == 0:
		return err
	}
	return writeReport(os.Stdout, s.Scene)
}

// runHeadless prints what the window would show, and each problem once.
func runHeadless(s *session.Session, lastFrame int) {
	var printed []string
	for {
		problems := s.Reload()
		for _, notice := range s.Notices() {
			fmt.Fprintln(os.Stderr, notice.Text)
		}
		for _, problem := range problems {
			if !slices.Contains(printed, problem) {
				fmt.Fprintln(os.Stderr, problem)
			}
		}
		if printed = problems; s.Scene.Frames >= lastFrame {
			return
		}
		s.Scene.Step(scenes.Input{})
	}
}
