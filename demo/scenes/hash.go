package scenes

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
)

// Hash returns 16 hex digits that stand for every entity's position, velocity, facing, target and running action,
// and for the state of the stealth game and of the battle.
// It depends on neither entity ids nor the order of donburi's rows, and calling it changes nothing.
func (s *Scene) Hash() string {
	var digests []uint64
	var record []byte
	hash := fnv.New64a()
	for entry := range everything().Iter(s.World) {
		record = s.describe(record[:0], entry)
		hash.Reset()
		hash.Write(record)
		digests = append(digests, hash.Sum64())
	}
	slices.Sort(digests)
	hash.Reset()
	for _, digest := range digests {
		hash.Write(binary.LittleEndian.AppendUint64(record[:0], digest))
	}
	if s.Stealth != nil {
		fmt.Fprint(hash, s.Stealth.State)
	}
	hash.Write(s.Battle().appendTo(nil))
	return fmt.Sprintf("%016x", hash.Sum64())
}

func (s *Scene) describe(record []byte, entry *donburi.Entry) []byte {
	for _, c := range []*donburi.ComponentType[components.Vec2]{components.Position, components.Velocity, components.Facing} {
		if entry.HasComponent(c) {
			record = appendVec(record, c.GetValue(entry))
		}
	}
	if entry.HasComponent(components.Target) {
		if target := components.Target.Get(entry); s.Systems.Alive(target.Entity) {
			record = appendVec(record, target.Position)
		}
	}
	if entry.HasComponent(components.Memory) {
		record = fmt.Append(record, components.Memory.GetValue(entry))
	}
	if entry.HasComponent(stealth.Body) {
		record = fmt.Append(record, stealth.Body.GetValue(entry), s.Stealth.MoodOf(entry.Entity()))
	}
	if entry.HasComponent(Health) {
		record = appendPlain(record, Health.Get(entry))
	}
	record = appendSoldier(record, entry)
	// Before the first frame, asking for an agent would start it, in row order.
	if s.Frames > 0 {
		record = append(record, s.Systems.Action(entry.Entity())...)
	}
	return record
}

func appendVec(record []byte, v components.Vec2) []byte {
	record = binary.LittleEndian.AppendUint64(record, math.Float64bits(v.X))
	return binary.LittleEndian.AppendUint64(record, math.Float64bits(v.Y))
}
