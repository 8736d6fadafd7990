package tiled_test

import (
	"fmt"
	"log"
	"strings"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/tiled"
)

func ExampleRead() {
	m, err := tmx.LoadReader(".", strings.NewReader(`<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
		<objectgroup name="rocks"><object id="1" x="16" y="0" width="16" height="16"/></objectgroup></map>`))
	if err != nil {
		log.Fatal(err)
	}
	_, err = tiled.Read(m, tiled.Options{})
	fmt.Println(err)

	level, err := tiled.Read(m, tiled.Options{WallLayers: []string{"rocks"}})
	fmt.Println(err, level.Grid.Blocked(0, 0), level.Grid.Blocked(1, 0))
	// Output:
	// tiled: found no wall. Say in the Options what the walls are, or set Open if there are none. The map has:
	//   object layers, for WallLayers: "rocks"
	// <nil> false true
}
