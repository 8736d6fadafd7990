package printable

import "strconv"

// Node is a node's type, followed by its name if it has one.
func Node(typeName, name string) string {
	if name != "" {
		typeName += ` "` + name + `"`
	}
	return Text(typeName)
}

// Count is a number with its noun, such as "2 frames".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
