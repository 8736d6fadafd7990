package cluster

import (
	"context"
	"errors"
)

// Store keeps each room's latest save. Several goroutines may use it at once.
// An error other than those below means that it is down, and the call is made again.
type Store interface {
	// Get returns a room's save and its revision, which is 0 if there is none.
	Get(ctx context.Context, name string) (save []byte, revision int64, err error)
	// Put replaces a save, or with nil deletes it, but only if it still has a revision. It returns the new one, which the room
	// has never had before. That test and the write must be one atomic step, since they are what keeps a stale node out.
	Put(ctx context.Context, name string, save []byte, revision int64) (int64, error)
	// Names lists the rooms that have a save.
	Names(ctx context.Context) ([]string, error)
}

// The errors that a [Store] returns from Put.
var (
	ErrStale    = errors.New("the save has been replaced since")
	ErrTooLarge = errors.New("the save is too large for the store")
)
