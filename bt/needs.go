package bt

// needs returns what a node needs of an agent, with the needs of its scoring functions and the components that its expressions read.
func (i NodeInfo) needs() (needs []Need) {
	addNeeds(&needs, i.n.spec)
	return needs
}

func addNeeds(to *[]Need, s *spec) {
	for _, need := range s.Kind.Needs {
		*to = append(*to, need)
	}
	var visit func(a arg)
	visit = func(a arg) {
		for _, entry := range a.List {
			visit(entry)
		}
		if a.Scorer != nil {
			addNeeds(to, a.Scorer)
		}
		for i := 0; a.Expr != nil && a.Expr.Program != nil && i < len(a.Expr.Program.Own); i++ {
			if need := a.Expr.Program.Own[i].Handle; need != nil {
				*to = append(*to, need)
			}
		}
	}
	visit(arg{List: s.Args})
	for i := 0; s.Call != nil && i < len(s.Call.Settings); i++ {
		visit(arg{Expr: s.Call.Settings[i].Expr})
	}
}
