package files

import (
	"errors"
	"io/fs"
	"testing"
	"testing/synctest"
)

func TestPatienceOutlastsABriefHoldAndNothingElse(t *testing.T) {
	held := errors.New("held")
	for _, c := range []struct {
		err, want       error
		failures, tries int
	}{
		{held, nil, 3, 4},
		{held, held, 1000, 11},
		{fs.ErrNotExist, fs.ErrNotExist, 3, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			count := 0
			tries, err := retry(func(err error) bool { return errors.Is(err, held) }, func() (int, error) {
				if count++; count <= c.failures {
					return count, c.err
				}
				return count, nil
			})
			if tries != c.tries || !errors.Is(err, c.want) {
				t.Errorf("%d times %v: got %v after %d tries, want %v after %d", c.failures, c.err, err, tries, c.want, c.tries)
			}
		})
	}
}
