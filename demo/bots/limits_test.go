package main

import (
	"io"
	"testing"
)

func TestThereAreUpTo10000Bots(t *testing.T) {
	for bots, ok := range map[string]bool{"0": false, "1": true, "10000": true, "10001": false} {
		if _, err := parseFlags([]string{"-bots", bots}, io.Discard); (err == nil) != ok {
			t.Errorf("-bots %s: %v", bots, err)
		}
	}
}
