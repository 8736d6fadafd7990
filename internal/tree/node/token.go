package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type TokenParams struct {
	Pool  eval.Param[string] `required:"true" doc:"The name of the tokens, which all trees of a world share."`
	Count eval.Param[int]    `default:"1" min:"0" doc:"How many agents may hold one at a time."`
	Per   eval.EntityParam   `read:"demand" doc:"An entity, such as the expression target, for each of which there are count tokens."`
}

var Token = builtIn("Token", model.Decorator, "Runs its child only while the agent holds one of a few tokens. Agents take turns.",
	func(c *eval.Compiler, n *eval.Instr, p *TokenParams) eval.Op {
		return c.NewToken(n, p.Pool, p.Count, c.EntityFormula(n, "per", p.Per.Binding))
	}).Reviewed(func(r model.Review) model.Outlook {
	if r.IsZero(1) {
		r.Warn(0, "this child can never run: there are 0 tokens")
		return model.Fails
	}
	return r.OrFails()
})
