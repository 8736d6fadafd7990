package session

// Refresh reads the folder of trees now, without waiting for it to be quiet.
func (s *Session) Refresh() { s.trees.folder.Refresh() }
