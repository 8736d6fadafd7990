package main

import "errors"

func debug(config) error {
	return usageError{errors.New("-debug needs to listen, which a program in a browser cannot")}
}
