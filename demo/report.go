package main

import (
	"encoding/json"
	"io"
	"time"

	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
)

type report struct {
	Scene       string             `json:"scene"`
	Agents      int                `json:"agents"`
	Seed        uint64             `json:"seed"`
	Frames      int                `json:"frames"`
	MsPerFrame  float64            `json:"ms_per_frame"`
	MsPerSystem map[string]float64 `json:"ms_per_system"`
	Hash        string             `json:"hash"`
	Game        *gameReport        `json:"game,omitempty"`
}

// gameReport is how the stealth game stands.
type gameReport struct {
	Outcome string  `json:"outcome"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Health  float64 `json:"health"`
	Gems    int     `json:"gems"`
	Stones  int     `json:"stones"`
}

// writeReport prints one line of JSON. Its times are means over the frames since the start or load, and leave drawing out.
func writeReport(out io.Writer, scene *scenes.Scene) error {
	mean := func(total time.Duration) float64 {
		return float64(total.Nanoseconds()/int64(max(scene.Stages[0].Runs, 1))) / 1e6
	}
	r := report{Scene: scene.Name, Agents: scene.Agents, Seed: scene.Seed, Frames: scene.Frames, MsPerSystem: map[string]float64{}, Hash: scene.Hash()}
	var total time.Duration
	for _, stage := range scene.Stages {
		r.MsPerSystem[stage.Name] = mean(stage.Total)
		total += stage.Total
	}
	r.MsPerFrame = mean(total)
	if game := scene.Stealth; game != nil {
		at, _ := scene.Systems.Position(game.Player)
		health := stealth.Body.Get(scene.Systems.Entry(game.Player)).Health
		r.Game = &gameReport{game.Outcome.String(), at.X, at.Y, health, game.GemsTaken(), game.StonesLeft()}
	}
	return json.NewEncoder(out).Encode(r)
}
