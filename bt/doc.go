// Package bt defines behaviour trees. It knows nothing of entities or windows.
// Most games need [MustCompile], [Selector], [Sequence], [MemSequence] and [Wait], or else [Catalog.Load].
//
// To build a tree in code, nest the node constructors and call [Compile]:
//   - choose and order: [Selector], [Sequence], [MemSelector], [MemSequence], [Parallel], [Random], [Utility]
//   - branch: [If], [Check], [Expr], [States]
//   - ration: [Limit], [Token]
//   - change a result: [Invert], [ForceSuccess], [ForceFailure]
//   - loop: [Repeat], [Retry], [UntilSuccess], [UntilFailure]
//   - keep time: [Wait], [Timeout], [Cooldown], [Sleep]
//   - react to events: [When], [WaitForEvent], [OnEvent], [Signal]
//   - use variables: [NewVar], [SetVar], [AddVar], [CompareVar], [Tree.With]
//   - reuse a tree: [Subtree]
//
// To read and write tree files, use a [Catalog].
//
// Conditions and actions come from packages ecs (your own) and ecs/leaves (the stock ones).
// [Param] and [Var] let their parameters differ from agent to agent.
package bt
