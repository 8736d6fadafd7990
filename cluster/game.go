package cluster

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"time"
)

// Room is one match, zone or table. Its methods are called one at a time.
//
// A struct that embeds Thicket's *systems.Systems or *plain.AI has Step and Close already, and its Metrics are exported.
// If a room has a method Ended() bool, and that says true after a step or a message, the room is closed and its save deleted.
type Room interface {
	// Handle applies a message between two steps. To refuse it, return an error and change nothing.
	Handle(message []byte) (reply []byte, err error)
	// Step runs one frame. dt is always [Options.Step].
	Step(dt time.Duration)
	// Save writes all that [Game.Load] needs, and changes nothing.
	Save(out io.Writer) error
	// Close lets go of the room on this node. The room may go on elsewhere.
	Close()
}

// Game makes rooms. Several goroutines may call its functions at once.
type Game struct {
	// Open makes a room that has no save, when a message is first sent to it. Its error refuses the message.
	Open func(name string) (Room, error)
	// Load makes a room of what its Save wrote, perhaps in an earlier version of the game. Its error stops the room.
	Load func(name string, save io.Reader) (Room, error)
}

// What a send's error matches, with [errors.Is]. Each but ErrUnknown matches ErrNotApplied too.
var (
	// ErrNotApplied says that the message has had no effect, and never will.
	ErrNotApplied = errors.New("the message was not applied")
	// ErrUnknown says that no answer came in time. The message may have been applied, once, or may yet be.
	ErrUnknown = errors.New("the message may or may not have been applied")
	// ErrRefused says that the room's Handle or the game's Open returned an error, whose text follows, or that Handle panicked.
	ErrRefused = fmt.Errorf("%w: it was refused", ErrNotApplied)
	// ErrStopped says that the room's save does not load, or that it could not be saved. See [Node.Reopen].
	ErrStopped = fmt.Errorf("%w: the room is stopped", ErrNotApplied)
)

// The most bytes that a room's name, and a message or a reply, may have.
const (
	MaxName    = 80
	MaxMessage = 1 << 20
)

// guarded turns a panic in the game's code into an error.
func guarded(call func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicked{value, debug.Stack()}
		}
	}()
	return call()
}

type panicked struct {
	value any
	stack []byte
}

func (p *panicked) Error() string { return fmt.Sprint("panic: ", p.value) }

// LogValue adds the stack, which senders are not told.
func (p *panicked) LogValue() slog.Value {
	return slog.GroupValue(slog.String("panic", fmt.Sprint(p.value)), slog.String("stack", string(p.stack)))
}
