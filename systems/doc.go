// Package systems runs Thicket's frame. Most games need [New], and then [Systems.Update] or [Systems.Step].
//
// Perception fills each agent's Target, behaviour ticks its tree and writes its Intent, and movement applies that.
// Each can also be run alone. The package links no Ebitengine: drawing is in systems/render.
package systems
