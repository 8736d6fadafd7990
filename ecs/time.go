package ecs

import "github.com/thicket/thicket/internal/base/clock"

// Rate lets the evaluator's timers make up for a step that is rounded down.
func (wk *worker) Rate() clock.Rate { return wk.world.core.Rate }
