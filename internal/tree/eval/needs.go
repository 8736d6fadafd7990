package eval

// Needs returns what a node needs of an agent, with the needs of its scoring functions and the components that its expressions read.
func (i NodeInfo) Needs() (needs []Need) {
	addNeeds(&needs, i.n.Spec)
	return needs
}

func addNeeds(to *[]Need, s *spec) {
	for _, need := range s.Kind.Needs {
		*to = append(*to, need)
	}
	var visit func(a Arg)
	visit = func(a Arg) {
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
	visit(Arg{List: s.Args})
	for i := 0; s.Call != nil && i < len(s.Call.Settings); i++ {
		visit(Arg{Expr: s.Call.Settings[i].Expr})
	}
}
