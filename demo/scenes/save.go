package scenes

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/jumping"
	"github.com/thicket/thicket/demo/internal/stealth"
	btecs "github.com/thicket/thicket/ecs"
)

// SaveMagic starts every save. Then come the format in decimal and a newline, the game's part as a line of JSON,
// Thicket's part, and a little-endian CRC-32 of all that.
const SaveMagic = "thicket demo save "

const saveFormat = 1

// savedGame is the game's part of a save. Renaming a field, here or in a type that it holds, needs a new format.
type savedGame struct {
	Scene          string
	Seed           uint64
	Agents, Frames int
	Held           bool
	Size, Center   components.Vec2
	// Layouts is each set of components that an entity has, by name.
	Layouts [][]string
	// Entities are known to Thicket's part, and to Player, by their index.
	Entities []savedEntity
	Player   *int           `json:",omitempty"`
	Stealth  *stealth.State `json:",omitempty"`
	Battle   *Battle        `json:",omitempty"`
}

// savedEntity holds the game's own components. Thicket saves the stock ones.
type savedEntity struct {
	Layout  int
	Body    *stealth.BodyData   `json:",omitempty"`
	Soldier *SoldierData        `json:",omitempty"`
	Health  *HealthData         `json:",omitempty"`
	Motion  *jumping.MotionData `json:",omitempty"`
}

// Save writes the scene, for [Load]. Call it between frames. It changes nothing.
func (s *Scene) Save(out io.Writer) error {
	game, ids := s.gamePart()
	var file bytes.Buffer
	fmt.Fprintf(&file, "%s%d\n", SaveMagic, saveFormat)
	if err := json.NewEncoder(&file).Encode(game); err != nil {
		return err
	}
	err := s.Systems.Save(&file, btecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		id, ok := ids[e]
		return uint64(id), ok
	}})
	if err != nil {
		return err
	}
	_, err = out.Write(binary.LittleEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())))
	return err
}

// everything matches all of a scene's entities.
func everything() *donburi.Query { return donburi.NewQuery(filter.Contains(components.Position)) }

func (s *Scene) gamePart() (game savedGame, ids map[donburi.Entity]int) {
	game = savedGame{
		Scene: s.Name, Seed: s.Seed, Agents: s.Agents, Frames: s.Frames, Held: s.Held, Size: s.Size, Center: s.Center, Battle: s.Battle(),
	}
	ids = map[donburi.Entity]int{}
	var previous *donburi.Entry
	for entry := range everything().Iter(s.World) {
		if previous == nil || entry.Archetype() != previous.Archetype() {
			var names []string
			for _, c := range entry.Archetype().ComponentTypes() {
				names = append(names, c.Name())
			}
			game.Layouts = append(game.Layouts, names)
		}
		ids[entry.Entity()], previous = len(game.Entities), entry
		game.Entities = append(game.Entities, savedEntity{len(game.Layouts) - 1, optional(entry, stealth.Body), optional(entry, Soldier), optional(entry, Health), optional(entry, jumping.Motion)})
	}
	if id, ok := ids[s.Player]; ok {
		game.Player = &id
	}
	if s.Stealth != nil {
		game.Stealth = &s.Stealth.State
	}
	return game, ids
}

func optional[T any](entry *donburi.Entry, c *donburi.ComponentType[T]) *T {
	if !entry.HasComponent(c) {
		return nil
	}
	return c.Get(entry)
}
