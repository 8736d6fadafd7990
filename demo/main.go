// Demo plays Thicket's stealth game and its other scenes in a window, or runs them without one. See -help for its flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/internal/window"
	"github.com/thicket/thicket/demo/scenes"
)

// usageError is a mistake in the flags or in what they name.
type usageError struct{ error }

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "demo:", err)
	if errors.As(err, &usageError{}) {
		os.Exit(2)
	}
	os.Exit(1)
}

func run(args []string) error {
	c, err := parseFlags(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil
	case err != nil:
		return usageError{err}
	}
	if c.debug {
		return debug(c)
	}
	s, err := session.Open(c.session)
	if err != nil {
		return usageError{err}
	}
	defer s.Close()
	return play(context.Background(), s, c, os.Stdout)
}

// play runs the session until its last frame or the end of ctx, and writes the report if one is due.
func play(ctx context.Context, s *session.Session, c config, out io.Writer) (err error) {
	if c.headless {
		runHeadless(ctx, s, c)
	} else {
		err = window.Run(s, window.Options{Frames: c.frames, Screenshot: c.screenshot, Quit: ctx.Done()})
	}
	switch {
	case errors.Is(err, window.ErrNoDisplay):
		return fmt.Errorf("%w\nTo run without a window, add -headless", err)
	case err != nil || c.frames == 0 && !c.headless:
		return err
	}
	return writeReport(out, s.Scene)
}

// runHeadless prints what the window would show, and each problem once.
func runHeadless(ctx context.Context, s *session.Session, c config) {
	var printed []string
	for ticks := time.Tick(scenes.TimeStep); ctx.Err() == nil; {
		problems := s.Reload()
		for _, notice := range s.Notices() {
			fmt.Fprintln(os.Stderr, notice.Text)
		}
		for _, problem := range problems {
			if !slices.Contains(printed, problem) {
				fmt.Fprintln(os.Stderr, problem)
			}
		}
		if printed = problems; c.frames > 0 && s.Scene.Frames >= c.frames {
			return
		}
		if s.Sync() {
			// Where turns are taken, to stand still is to let one pass.
			s.Scene.Step(scenes.Input{Throw: s.Scene.Dungeon() != nil && s.Scene.Frames%15 == 0})
		}
		if c.debug {
			<-ticks
		}
	}
}
