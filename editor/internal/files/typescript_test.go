package files

import (
	"reflect"
	"testing"

	"github.com/thicket/thicket/editor/internal/typescript"
)

func TestTheTypeScriptIsCurrent(t *testing.T) {
	file := typescript.File{}
	for _, sent := range []any{project{}, entry{}, content{}, saveRequest{}, saved{}, fileRequest{}, checkRequest{}, problem{}} {
		file.Type(reflect.TypeOf(sent))
	}
	file.Check(t, "../../web/src/generated/files.ts")
}
