package main

func Example() {
	main()
	// Output:
	// Chase 1
	// Chase 2
	// Chase 3
	// Attack 3
}
