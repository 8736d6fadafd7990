// Package rng makes random numbers by hashing, so that they need no stored state and are the same everywhere.
package rng

// Mix returns the nth number of the SplitMix64 sequence that starts at seed.
func Mix(seed, n uint64) uint64 {
	z := seed + n*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Unit maps random bits to [0, 1).
func Unit(bits uint64) float64 { return float64(float64(int64(bits>>11)) * 0x1p-53) }
