package eval

import "strconv"

type Status uint8

// The three results. Batches rely on these values: Running is the two other bits together.
const (
	Success Status = 1
	Failure Status = 2
	Running Status = 3
)

// String returns "success", "failure" or "running".
func (s Status) String() string {
	switch s {
	case Success:
		return "success"
	case Failure:
		return "failure"
	case Running:
		return "running"
	}
	return "Status(" + strconv.Itoa(int(s)) + ")"
}

func SuccessIf(ok bool) Status {
	var passed Status
	if ok {
		passed = 1
	}
	return Failure - passed
}
