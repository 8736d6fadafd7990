// Package long keeps "go test ./..." quick. Tests run at their full size, and the slowest run at all,
// only if the environment has THICKET_LONG=1, as it does in .ci/run.
package long

import (
	"os"
	"testing"
)

// Enabled reports whether the long variants are wanted.
func Enabled() bool { return os.Getenv("THICKET_LONG") == "1" }

// Size returns full in a long run, and otherwise quick.
func Size(full, quick int) int {
	if Enabled() {
		return full
	}
	return quick
}

// Only skips a test unless the run is long. why says what makes the test slow.
func Only(t *testing.T, why string) {
	t.Helper()
	if !Enabled() {
		t.Skipf("%s; set THICKET_LONG=1 to run it", why)
	}
}
