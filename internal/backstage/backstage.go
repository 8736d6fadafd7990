// Package backstage lets a public package give functions to the rest of Thicket without promising them to games.
// The lender cannot name them in an internal package, since their types are its own.
package backstage

var lent = map[string]any{}

// Lend is for a package's init.
func Lend[F any](name string, function F) { lent[name] = function }

// Borrow is for a package-level variable of a package that imports the lender, so that a wrong name or type stops every test.
func Borrow[F any](name string) F { return lent[name].(F) }
