// Command thicket edits, checks, dry-runs, tests, draws and imports behaviour-tree files, without the game.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

type cli struct {
	Edit   editCmd   `cmd:"" help:"Edit a folder of trees in a browser."`
	Check  checkCmd  `cmd:"" help:"Report errors and likely mistakes in tree files."`
	Trace  traceCmd  `cmd:"" help:"Dry-run a tree, frame by frame, with scripted leaves."`
	Test   testCmd   `cmd:"" help:"Run scripts that expect results of trees."`
	Graph  graphCmd  `cmd:"" help:"Draw a tree as text or as a Mermaid diagram."`
	Schema schemaCmd `cmd:"" help:"Print a JSON Schema of tree files, for text editors."`
	Import importCmd `cmd:"" help:"Convert a Behavior3 file into tree files and a catalog."`
}

// usageError is a mistake in the command line that shows only once the command runs.
type usageError struct{ error }

// streams is where a command writes: results to out, and problems to err.
type streams struct{ out, err io.Writer }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run carries out a command line and returns its exit code.
func run(args []string, stdout, stderr io.Writer) int {
	helped := false
	parser := kong.Must(&cli{}, kong.Name("thicket"), kong.Writers(stdout, stderr),
		kong.Description("Edit, check, dry-run, test, draw and import behaviour-tree files, without the game."),
		kong.ConfigureHelp(kong.HelpOptions{WrapUpperBound: 100}),
		kong.Exit(func(int) { helped = true }))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return 0
	case err != nil:
		_, _ = fmt.Fprintf(stderr, "thicket: %v\nRun \"thicket --help\" for usage.\n", err)
		return exitUsage
	}
	if err := command.Run(&streams{out: stdout, err: stderr}); err != nil {
		_, _ = fmt.Fprintln(stderr, err)
		if errors.As(err, &usageError{}) {
			return exitUsage
		}
		return exitFailure
	}
	return 0
}
