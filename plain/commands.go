package plain

import (
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// Handle adds a handler for a command, from senders of one type. S is a pointer, or an interface such as any.
func Handle[S, T any](ai *AI, command ecs.Command[T], handler func(sender S, data T)) {
	mustStandForObjects(reflect.TypeFor[S]())
	command.Handle(ai.World, func(e donburi.Entity, data T) {
		if sender, ok := as[S](ai, ai.Object(e)); ok {
			handler(sender, data)
		}
	})
}

// OnHit says what a blow of the leaf Attack does, for attackers and victims of some types. Each is a pointer, or an interface such as any.
// The handler runs when all trees have been ticked, so it may do anything. It is not called for a victim that has been removed.
// Mistakes tells of a hit that no handler takes.
func OnHit[A, V any](ai *AI, handler func(attacker A, victim V, damage float64)) {
	mustStandForObjects(reflect.TypeFor[A](), reflect.TypeFor[V]())
	if ai.hitHandlers == nil {
		leaves.Hits.Handle(ai.World, ai.deliver)
	}
	ai.hitHandlers = append(ai.hitHandlers, func(attacker, victim any, damage float64) bool {
		by, fits := as[A](ai, attacker)
		to, alsoFits := as[V](ai, victim)
		if fits && alsoFits {
			handler(by, to, damage)
		}
		return fits && alsoFits
	})
}

func (ai *AI) deliver(from donburi.Entity, hit leaves.Hit) {
	attacker, victim, taken := ai.Object(from), ai.living(hit.Target), false
	for i := 0; i < len(ai.hitHandlers) && victim != nil; i++ {
		taken = ai.hitHandlers[i](attacker, victim, hit.Damage) || taken
	}
	if !taken && victim != nil {
		ai.engine.State().NoteMisfit(fmt.Sprintf("a %T has hit a %T, but no handler of OnHit takes those types", attacker, victim))
	}
}

func mustStandForObjects(types ...reflect.Type) {
	for _, t := range types {
		if t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
			panic(fmt.Sprintf("plain: a handler cannot take a %v; objects are pointers", t))
		}
	}
}
