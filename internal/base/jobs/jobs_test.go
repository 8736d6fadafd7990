package jobs_test

import (
	"bytes"
	"context"
	"log"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/base/jobs"
)

func TestThePanicOfCancelledWorkIsLogged(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	q := jobs.NewQueue(2, nil)
	jobs.Start(q, func(ctx context.Context) (int, error) { <-ctx.Done(); panic("boom") }, nil).Cancel()
	jobs.Start(q, func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, ctx.Err() }, nil).Cancel()
	_ = q.Wait(t.Context())
	if text := logged.String(); !strings.Contains(text, "boom") || strings.Count(text, "ERROR") != 1 {
		t.Errorf("the log is %q", text)
	}
}
