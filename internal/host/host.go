// Package host is the part of package bt that only Thicket's own hosts and tools may call.
// Each function is described where bt/backstage.go finds it.
package host

import (
	"reflect"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/backstage"
)

// For a leaf's batch.
var (
	Agents  = backstage.Borrow[func(*bt.Batch) bt.Mask]("Agents")
	Abort   = backstage.Borrow[func(*bt.Batch, bt.Row)]("Abort")
	Fail    = backstage.Borrow[func(*bt.Batch, bt.Mask)]("Fail")
	Results = backstage.Borrow[func(*bt.Batch) *[bt.ChunkSize]byte]("Results")
	Resumed = backstage.Borrow[func(*bt.Batch, bt.Row) bool]("Resumed")
	Edited  = backstage.Borrow[func(*bt.Batch) bt.Mask]("Edited")
	Node    = backstage.Borrow[func(*bt.Batch) bt.NodeInfo]("Node")
)

// For chunks, between ticks.
var (
	Free        = backstage.Borrow[func(*bt.Chunk) bt.Mask]("Free")
	Result      = backstage.Borrow[func(*bt.Chunk, bt.Row) bt.Status]("Result")
	AsleepAt    = backstage.Borrow[func(*bt.Chunk, time.Duration) bt.Mask]("AsleepAt")
	Swap        = backstage.Borrow[func(*bt.Chunk, bt.Row, *bt.Chunk, bt.Row)]("Swap")
	SignalWith  = backstage.Borrow[func(c *bt.Chunk, row bt.Row, event string, value any) error]("SignalWith")
	Notify      = backstage.Borrow[func(c *bt.Chunk, row bt.Row, event string)]("Notify")
	EachCarried = backstage.Borrow[func(c *bt.Chunk, visit func(row bt.Row, place int, pointer any))]("EachCarried")
	AddCarried  = backstage.Borrow[func(c *bt.Chunk, row bt.Row, place int, pointer any) bool]("AddCarried")
	AppendState = backstage.Borrow[func(*bt.Chunk, []byte) []byte]("AppendState")
	EachColumn  = backstage.Borrow[func(*bt.Chunk, func(reflect.Value))]("EachColumn")
	Muster      = backstage.Borrow[func(board *bt.Board, chunks func(index int) *bt.Chunk, count int)]("Muster")
	HasTokens   = backstage.Borrow[func(*bt.Chunk) bool]("HasTokens")
	Holders     = backstage.Borrow[func(c *bt.Chunk, pool string, per uint64) bt.Mask]("Holders")
)

// For trees and catalogs.
var (
	Latest       = backstage.Borrow[func(tree *bt.Tree, reloaded map[string]*bt.Tree) *bt.Tree]("Latest")
	OnRequest    = backstage.Borrow[func(*bt.Tree) bool]("OnRequest")
	Pinned       = backstage.Borrow[func(*bt.Tree) bool]("Pinned")
	Concurrent   = backstage.Borrow[func(bt.Definition) bt.Definition]("Concurrent")
	Outline      = backstage.Borrow[func(*bt.Tree) string]("Outline")
	Former       = backstage.Borrow[func(tree *bt.Tree, outline string, initial func(path string, pointer any) bool, others []*bt.Tree) (*bt.Tree, error)]("Former")
	Needs        = backstage.Borrow[func(bt.NodeInfo) []bt.Need]("Needs")
	NewComponent = backstage.Borrow[func(name string, holds reflect.Type, handle bt.Need) bt.Component]("NewComponent")
	Components   = backstage.Borrow[func(*bt.Catalog) map[string]reflect.Type]("Components")
	WithStandIns = backstage.Borrow[func(c *bt.Catalog, leaves bt.StandIns, own func(typeName string) bool, next func(bt.NodeInfo, bt.Turn) bt.Decision) *bt.Catalog]("WithStandIns")
)

// Dealer shares out one world's tokens: see bt/tokens.go.
type Dealer interface {
	Deal(chunks []*bt.Chunk, age func(chunk int, row bt.Row) uint64)
	Done(c *bt.Chunk)
}

var newDealer = backstage.Borrow[func() any]("NewDealer")

// NewDealer returns one for a world.
func NewDealer() Dealer { return newDealer().(Dealer) }

// Migration takes agents from one version of a tree to another: see bt/migrate.go.
type Migration interface {
	Heir(node int) (int, bool)
	NewNeeds(found func(node bt.NodeInfo, need bt.Need))
	Board(board *bt.Board)
	Chunk(old *bt.Chunk, board *bt.Board, now time.Duration, heirs []Succession, unreadable ...int) (*bt.Chunk, Rest)
}

// Succession is the trees that an agent has on either side of a [Migration].
type Succession = struct{ Before, After *bt.Tree }

// Rest is the actions that a [Migration] could not carry over.
type Rest = interface {
	Agents() bt.Mask
	Dismiss(e *bt.Evaluator)
}

var migrate = backstage.Borrow[func(from, to *bt.Tree) any]("Migrate")

// Migrate pairs two versions of a tree.
func Migrate(from, to *bt.Tree) Migration { return migrate(from, to).(Migration) }

// For reading variables without changing the world: see bt/draft.go.
var (
	Follow       = backstage.Borrow[func(find func(writing bool) *bt.Agent) *bt.Agent]("Follow")
	SettleBoard  = backstage.Borrow[func(*bt.Board)]("SettleBoard")
	ForgetDrafts = backstage.Borrow[func(*bt.Board)]("ForgetDrafts")
	newDraft     = backstage.Borrow[func(*bt.Tree, *bt.Board) any]("NewDraft")
)

// Draft is the variables of an agent that has not started.
type Draft interface {
	Agent() *bt.Agent
	Changed() bool
	CopyChanges(to *bt.Chunk, row bt.Row)
}

// NewDraft returns nil for a tree that cannot start.
func NewDraft(tree *bt.Tree, board *bt.Board) Draft {
	d, _ := newDraft(tree, board).(Draft)
	return d
}
