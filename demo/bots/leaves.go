package main

import (
	"context"
	"embed"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/demo/bots/internal/fishing"
	"github.com/thicket/thicket/ecs"
)

//go:embed trees/bot.json trees/request.json
var treeFiles embed.FS

// catalog is described for thicket check in trees/catalog.json.
var catalog = ecs.NewCatalog().With(request, outOfCoins, bored, quit)

var botComponent = donburi.NewComponentType[struct{ *bot }]().SetName("Bot")

func botOf(a *ecs.Agent) *bot { return botComponent.Get(a.Entry()).bot }

type requestParams struct {
	Op bt.Param[string] `required:"true" doc:"login, lobby, join, fire or leave"`
}

var request = ecs.DefineAsync(ecs.Async[requestParams, answer]{
	Name:  "Request",
	Doc:   "Sends a request, connecting if need be. Fails if the connection does, or the server refuses.",
	Needs: []donburi.IComponentType{botComponent},
	Start: func(a *ecs.Agent, p *requestParams) func(context.Context) (answer, error) {
		return botOf(a).attempt(p.Op.Get(a), a.Random()).send
	},
	Done: func(a *ecs.Agent, p *requestParams, got answer) bt.Status {
		switch op := botOf(a).receive(got); {
		case op != p.Op.Get(a): // an earlier request had to be settled first
			return bt.Running
		case got.Refusal != "":
			return bt.Failure
		}
		return bt.Success
	},
	Discard: func(late answer) { late.client.Close() },
})

var outOfCoins = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "OutOfCoins", Doc: "Succeeds if the bot cannot pay for a shot.", Condition: true,
	Needs: []donburi.IComponentType{botComponent},
	Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
		return bt.SuccessIf(botOf(a).account.Coins < fishing.ShotCost)
	},
})

type boredParams struct {
	Chance float64 `required:"true" min:"0" max:"1"`
}

var bored = ecs.Define(ecs.Leaf[boredParams, ecs.None]{
	Name: "Bored", Doc: "Succeeds by chance.", Condition: true,
	Tick: func(a *ecs.Agent, p *boredParams, _ *ecs.None) bt.Status {
		if a.Random() < p.Chance {
			return bt.Success
		}
		return bt.Failure
	},
})

var quit = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "Quit", Doc: "Hangs up and removes the bot.",
	Needs: []donburi.IComponentType{botComponent},
	Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
		botOf(a).quit()
		a.Entry().Remove()
		return bt.Success
	},
})
