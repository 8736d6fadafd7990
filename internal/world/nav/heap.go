package nav

// heap gives the least of its numbers first. Searches put a rank in the high bits and a node in the low, so that there are no ties.
type heap []uint64

func (h *heap) push(rank uint64) {
	all := append(*h, rank) //nolint:gocritic // it is stored below
	at := len(all) - 1
	for ; at > 0 && all[(at-1)/2] > rank; at = (at - 1) / 2 {
		all[at] = all[(at-1)/2]
	}
	all[at], *h = rank, all
}

func (h *heap) pop() uint64 {
	all, end := *h, len(*h)-1
	top, last, at := all[0], all[end], 0
	for child := 1; child < end; child = 2*at + 1 {
		child += int((all[child+1] - all[child]) >> 63) // the lesser, with no branch
		if all[child] >= last {
			break
		}
		all[at], at = all[child], child
	}
	all[at], *h = last, all[:end]
	return top
}
