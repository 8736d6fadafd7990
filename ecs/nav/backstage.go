package nav

import "github.com/thicket/thicket/internal/backstage"

func init() {
	backstage.Lend("Refuge", (*Grid).refuge)
	backstage.Lend("NewViewer", func() any { return new(viewer) })
}
