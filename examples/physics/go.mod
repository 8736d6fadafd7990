module github.com/thicket/thicket/examples/physics

go 1.25.0

require (
	github.com/thicket/thicket v0.0.0
	github.com/solarlune/resolv v0.6.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/agnivade/levenshtein v1.2.1 // indirect
	github.com/google/jsonschema-go v0.4.3 // indirect
	github.com/kvartborg/vector v0.1.2 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/thicket/thicket => ../..
