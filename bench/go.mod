module github.com/thicket/thicket/bench

go 1.25.6

require (
	github.com/joeycumines/go-behaviortree v1.11.0
	github.com/thicket/thicket v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require github.com/joeycumines/go-bigbuff v1.21.0 // indirect

replace github.com/thicket/thicket => ../
