// The checks' own programs, in a module apart so that the library does not depend on what they need.
module github.com/thicket/thicket/ci/tools

go 1.26.0

require (
	golang.org/x/mod v0.41.0
	golang.org/x/tools v0.51.0
)

require golang.org/x/sync v0.23.0 // indirect
