package files

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// isHeld reports whether an error may only mean that another program has the file open. On Windows
// that stops a rename over it, and virus scanners and indexers open every file that is written.
func isHeld(err error) bool {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	var code syscall.Errno
	return runtime.GOOS == "windows" && errors.As(err, &code) && (code == accessDenied || code == sharingViolation || code == lockViolation)
}

// retry tries again, for about two seconds, while the error is one that may pass.
func retry[T any](mayPass func(error) bool, try func() (T, error)) (T, error) {
	for pause := 2 * time.Millisecond; ; pause *= 2 {
		result, err := try()
		if !mayPass(err) || pause > 2*time.Second {
			return result, err
		}
		time.Sleep(pause)
	}
}
