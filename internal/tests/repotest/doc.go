// Package repotest holds tests of the repository as a whole, such as that the manual's code compiles.
package repotest
