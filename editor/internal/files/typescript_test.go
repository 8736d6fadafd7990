package files

import (
	"reflect"
	"testing"

	"github.com/thicket/thicket/editor/internal/typescript"
	"github.com/thicket/thicket/internal/dryrun"
)

func TestTheTypeScriptIsCurrent(t *testing.T) {
	file := typescript.File{}
	for _, sent := range []any{project{}, entry{}, content{}, stored{}, saveRequest{}, replayRequest{}, finding{}, performance{}, dryrun.Replay{}, earlierVersion{}} {
		file.Type(reflect.TypeOf(sent))
	}
	file.Check(t, "../../web/src/generated/files.ts")
}
