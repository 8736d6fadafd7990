package main

import (
	"fmt"

	"github.com/thicket/thicket/internal/dryrun"
	"github.com/thicket/thicket/internal/jsonfile"
)

// dryRunFlags is what trace and test have in common.
type dryRunFlags struct {
	Catalog userPath `placeholder:"FILE" help:"A catalog file, with the game's leaves and components. Without one, C plus digits is a condition and any other leaf an action."`
	TPS     float64  `name:"tps" default:"60" help:"Ticks a second, unless the script says."`
	Seed    uint64   `placeholder:"N" help:"The seed for Random nodes and random() (default 0)."`
}

func (f dryRunFlags) validate() error {
	if f.TPS >= dryrun.MinTPS && f.TPS <= dryrun.MaxTPS {
		return nil
	}
	return fmt.Errorf("--tps must be from %v to %v, not %v", dryrun.MinTPS, dryrun.MaxTPS, f.TPS)
}

func (f dryRunFlags) options() (options dryrun.Options, err error) {
	if options.TPS, options.Seed = f.TPS, f.Seed; f.Catalog != "" {
		options.Catalog, err = catalogWith(f.Catalog)
	}
	return options, err
}

// newDryRun returns a run that is ready to play, or all that is wrong with its tree or else its script.
func newDryRun(options dryrun.Options, tree, script userPath) (*dryrun.Run, *jsonfile.File, error) {
	folder, name := tree.split()
	run, err := dryrun.Load(options, folder, name)
	if err != nil {
		return nil, nil, tree.explain(err)
	}
	file, err := openInput(script)
	if err != nil {
		return nil, nil, err
	}
	return run, file, script.explain(run.Follow(file))
}
