// Package systems runs Thicket's frame: perception fills each agent's Target, behaviour ticks its tree
// and writes its Intent, and movement applies that. [New] wires all three; each can also be used alone.
// It links no Ebitengine: drawing is in systems/render.
package systems
