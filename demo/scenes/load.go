package scenes

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/jumping"
	"github.com/thicket/thicket/demo/internal/stealth"
	btecs "github.com/thicket/thicket/ecs"
)

// savedComponents is every component that a scene's entities have.
var savedComponents = []donburi.IComponentType{
	components.Brain, components.Name, components.Position, components.Velocity, components.Facing, components.Mover,
	components.Steering, components.Intent, components.Home, components.Sensor, components.Sensed, components.Target,
	components.Vision, components.Hearing, components.Memory, components.Weapon, components.Avoidance, components.Keys, components.Occupant,
	components.Platformer, components.Pad, stealth.Body, Soldier, Health, jumping.Motion,
}

var errDamaged = errors.New("the save is cut short or damaged")

// Load builds a new scene from what [Scene.Save] wrote, so a refusal harms no scene that is running.
// Of the options, only Workers, Dense, Trees and OnFault count. Close the scene when done.
func Load(in io.Reader, options Options) (*Scene, btecs.LoadReport, error) {
	game, ai, err := readSave(in)
	if err != nil {
		return nil, btecs.LoadReport{}, err
	}
	// The smallest scene of that name brings the walls, rules and handlers. Its entities make way for the saved ones.
	options.Agents, options.Seed = 1, game.Seed
	s, err := New(game.Scene, options)
	if err != nil {
		return nil, btecs.LoadReport{}, err
	}
	report, err := s.restore(game, ai)
	if err != nil {
		s.Close()
		return nil, report, err
	}
	return s, report, nil
}

// readSave checks a save, and splits it into the game's part and Thicket's.
func readSave(in io.Reader) (game *savedGame, ai []byte, err error) {
	file, err := io.ReadAll(io.LimitReader(in, int64(len(SaveMagic))))
	if err != nil {
		return nil, nil, err
	}
	if !bytes.HasPrefix([]byte(SaveMagic), file) {
		return nil, nil, errors.New("this is not a save of the demo")
	}
	rest, err := io.ReadAll(in)
	if err != nil {
		return nil, nil, err
	}
	version, body, _ := bytes.Cut(rest, []byte("\n"))
	format, _ := strconv.Atoi(string(version))
	if format > saveFormat {
		return nil, nil, fmt.Errorf("the save is of format %d, from a newer demo: this one reads format %d", format, saveFormat)
	}
	file = append(file, rest...)
	end := len(file) - crc32.Size
	if format < 1 || len(body) < crc32.Size || crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return nil, nil, errDamaged
	}
	line, ai, _ := bytes.Cut(body[:len(body)-crc32.Size], []byte("\n"))
	game = &savedGame{}
	if err := json.Unmarshal(line, game); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return game, ai, nil
}

func (s *Scene) restore(game *savedGame, ai []byte) (report btecs.LoadReport, err error) {
	if err := game.check(s); err != nil {
		return report, fmt.Errorf("%w: %w", errDamaged, err)
	}
	entities, err := s.replaceEntities(game)
	if err != nil {
		return report, err
	}
	s.Agents, s.Frames, s.Held, s.Size, s.Center = game.Agents, game.Frames, game.Held, game.Size, game.Center
	if game.Player != nil {
		s.Player = entities[*game.Player]
	}
	if s.Stealth != nil {
		s.Stealth.State, s.Stealth.Player = *game.Stealth, s.Player
	}
	if battle := s.Battle(); battle != nil {
		*battle = *game.Battle
	}
	return s.Systems.Load(bytes.NewReader(ai), btecs.LoadOptions{
		Trees: slices.Collect(maps.Values(s.Trees)),
		Entity: func(id uint64) (donburi.Entity, bool) {
			if id >= uint64(len(entities)) {
				return donburi.Null, false
			}
			return entities[id], true
		},
	})
}

// check looks at what the game will use as an index or take for granted. s is a fresh scene of the saved name.
func (g *savedGame) check(s *Scene) error {
	within := func(index, length int) bool { return index >= 0 && index < length }
	switch {
	case (g.Stealth == nil) != (s.Stealth == nil) || (g.Battle == nil) != (s.Battle() == nil) || (g.Player == nil) != (s.Player == donburi.Null):
		return fmt.Errorf("its state is not that of scene %s", s.Name)
	case g.Player != nil && (!within(*g.Player, len(g.Entities)) || g.Stealth != nil && g.Entities[*g.Player].Body == nil):
		return errors.New("the player is missing")
	case g.Stealth != nil && (g.Stealth.Outcome > stealth.Caught || g.Stealth.RingCount < 0):
		return errors.New("the game's state is out of range")
	}
	for i, e := range g.Entities {
		if !within(e.Layout, len(g.Layouts)) || e.Body != nil && e.Body.Kind > stealth.Dog ||
			e.Soldier != nil && (g.Battle == nil || !within(int(e.Soldier.Team), 2) || !within(int(e.Soldier.Company), len(g.Battle.Companies))) {
			return fmt.Errorf("entity %d is out of range", i)
		}
	}
	return nil
}

// replaceEntities makes the saved entities, with their stock components left empty.
func (s *Scene) replaceEntities(game *savedGame) (entities []donburi.Entity, err error) {
	layouts := make([][]donburi.IComponentType, len(game.Layouts))
	for i, names := range game.Layouts {
		layouts[i] = slices.DeleteFunc(slices.Clone(savedComponents), func(c donburi.IComponentType) bool { return !slices.Contains(names, c.Name()) })
		if len(names) == 0 || len(layouts[i]) != len(names) {
			return nil, fmt.Errorf("the demo has no entities with the components %q", names)
		}
	}
	for _, entry := range slices.Collect(everything().Iter(s.World)) {
		entry.Remove()
	}
	for _, saved := range game.Entities {
		entry := s.World.Entry(s.World.Create(layouts[saved.Layout]...))
		fill(entry, stealth.Body, saved.Body)
		fill(entry, Soldier, saved.Soldier)
		fill(entry, Health, saved.Health)
		fill(entry, jumping.Motion, saved.Motion)
		entities = append(entities, entry.Entity())
	}
	return entities, nil
}

func fill[T any](entry *donburi.Entry, c *donburi.ComponentType[T], saved *T) {
	if saved != nil && entry.HasComponent(c) {
		c.SetValue(entry, *saved)
	}
}
