// Package render draws a world's agents with Ebitengine. Most games need [New], [NewOverlay] or both.
//
// The renderer draws a dart for each, pointing the way it faces and coloured
// by its running action, with circles for its ranges, among the walls of a nav.Grid. An [Overlay] shows the tree
// of the agent that is clicked, over this or any other renderer. Both only read the world.
//
//	renderer := render.New(ai.World, render.Options{})
//	game.AddRenderer(ecs.LayerDefault, renderer.Render)
//	render.NewOverlay(ai.World, render.OverlayOptions{View: renderer.Camera.GeoM}).AddTo(game, ecs.LayerDefault)
package render
