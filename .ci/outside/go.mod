module example.com/outside

go 1.25.0

require github.com/yohamta/donburi v1.15.7
