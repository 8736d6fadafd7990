module github.com/thicket/thicket/bench

go 1.25.6

require (
	github.com/anaseto/gruid v0.21.1
	github.com/joeycumines/go-behaviortree v1.11.0
	github.com/thicket/thicket v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/agnivade/levenshtein v1.2.1 // indirect
	github.com/google/jsonschema-go v0.4.3 // indirect
	github.com/joeycumines/go-bigbuff v1.21.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/thicket/thicket => ../
