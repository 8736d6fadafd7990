package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

func Call(tree *eval.Tree, settings ...eval.Setting) eval.Node {
	if tree == nil {
		return nil
	}
	node := Subtree.With(eval.NoParams{})
	eval.SourceOf(node).Call = tree.Call(settings)
	return node
}

var Subtree = func() eval.Type[eval.NoParams] {
	t := builtIn("Subtree", model.Action, "Runs another tree.", func(*eval.Compiler, *eval.Instr, *eval.NoParams) eval.Op { return rewrite{eval.Success, eval.Failure} })
	t.Calls = true
	return t
}()
