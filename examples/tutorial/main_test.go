package main

func Example() {
	main()
	// Output:
	// Rest
	// Patrol
	// Investigate
	// Chase
	// hit, leaving 2
	// Attack
	// hit, leaving 1
	// hit, leaving 0
	// Investigate
	// Patrol
}
