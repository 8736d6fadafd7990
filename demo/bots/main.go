// Command bots load-tests a small fishing-game server with bots that run a tree file.
// The server is in the same process, on a free port of 127.0.0.1.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"
)

// maxBots keeps two sockets a bot within what systems usually allow.
const maxBots = 10_000

type config struct {
	bots                        int
	faults                      float64
	seed                        uint64
	limit, timeout, ramp, think time.Duration
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once
	if err := command(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bots:", err)
		os.Exit(1)
	}
}

func command(ctx context.Context, args []string, out, progress io.Writer) error {
	c, err := parseFlags(args, out)
	if err != nil {
		return err
	}
	r, err := run(ctx, c, progress)
	if r.stats == nil {
		return err
	}
	return errors.Join(err, r.print(out))
}

func parseFlags(args []string, help io.Writer) (c config, err error) {
	flags := flag.NewFlagSet("bots", flag.ContinueOnError)
	flags.IntVar(&c.bots, "bots", 100, "the `number` of bots, each of which makes one visit")
	flags.Float64Var(&c.faults, "faults", 0, "the `share` of requests, from 0 to 1, at which the server drops or stalls the connection")
	flags.Uint64Var(&c.seed, "seed", 1, "the `number` that seeds the bots' and the server's random choices")
	flags.DurationVar(&c.limit, "limit", time.Minute, "stop after this long, finished or not")
	flags.DurationVar(&c.timeout, "timeout", 500*time.Millisecond, "how long a bot waits for a reply before it tries again")
	flags.DurationVar(&c.ramp, "ramp", time.Second, "the time over which the bots arrive")
	flags.DurationVar(&c.think, "think", 100*time.Millisecond, "a bot's pause before each shot")
	flags.SetOutput(io.Discard)
	switch err = flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintln(help, "Usage: go run ./demo/bots [flags]")
		flags.SetOutput(help)
		flags.PrintDefaults()
	case err != nil:
		err = fmt.Errorf("%w (see -help)", err)
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q (see -help)", flags.Arg(0))
	case c.bots < 1 || c.bots > maxBots:
		err = fmt.Errorf("-bots must be from 1 to %d, not %d", maxBots, c.bots)
	case !(c.faults >= 0 && c.faults <= 1):
		err = fmt.Errorf("-faults must be from 0 to 1, not %v", c.faults)
	case c.limit <= 0:
		err = fmt.Errorf("-limit must be more than 0, not %v", c.limit)
	case c.timeout < 2*frame:
		err = fmt.Errorf("-timeout must be at least two frames, %v, not %v", 2*frame, c.timeout)
	case c.ramp < 0 || c.think < 0:
		err = errors.New("-ramp and -think cannot be negative")
	}
	return c, err
}
