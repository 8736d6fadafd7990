package shape

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/eval"
)

// Marks returns, for each node, the hashes of those of its descriptions that fit no other node, the fullest first.
// A restarted game has only these to go by. A reload has both trees, and does better.
func Marks(tree *eval.Tree) []string {
	n := tree.Len()
	own, branch := make([]string, n), make([]string, n)
	for i := n - 1; i >= 0; i-- {
		node := tree.Node(i)
		own[i] = hash(node.Type(), node.Name(), node.Params())
		if branch[i] = hash(own[i], branch[i]); i > 0 {
			branch[node.Parent()] += branch[i]
		}
	}
	hashes, counts := make([][]string, n), map[string]int{}
	for i := range n {
		node, parent := tree.Node(i), tree.Node(max(tree.Node(i).Parent(), 0))
		hashes[i] = []string{
			hash("in the tree", branch[0], i), hash("in the parent", branch[parent.Index()], i-parent.Index()), branch[i],
			hash("below", own[parent.Index()], own[i]), own[i], hash("alike", parent.Type(), parent.Name(), node.Type(), node.Name(), i == 0),
		}
		for _, h := range hashes[i] {
			counts[h]++
		}
	}
	marks := make([]string, n)
	for i := range marks {
		marks[i] = strings.Join(slices.DeleteFunc(hashes[i], func(h string) bool { return counts[h] > 1 }), " ")
	}
	return marks
}

// Find returns the node that had a mark in some version of the tree whose marks are given.
func Find(marks []string, mark string) (node int, found bool) {
	for h := range strings.FieldsSeq(mark) {
		if node = slices.IndexFunc(marks, func(m string) bool { return strings.Contains(m, h) }); node >= 0 {
			return node, true
		}
	}
	return 0, false
}

func hash(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:5])
}
