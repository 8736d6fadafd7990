package bench

// flatRoom is a crowd too small for a grid to pay.
type flatRoom struct{ *flatCrowd }

func newFlatRoom(scene crowdScene) simulation {
	f := flatRoom{newFlatCrowd(scene).(*flatCrowd)}
	f.heads = nil
	return f
}

func (f flatRoom) perceive() {
	targets, intruders := f.targets[:len(f.positions)], f.intruders.positions
	for i, p := range f.positions {
		targets[i] = nearestOfFew(intruders, p)
	}
}
