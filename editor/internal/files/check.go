package files

import (
	"io/fs"
	"testing/fstest"
)

type checkRequest struct {
	File string `json:"file"`
	// Drafts is the unsaved text of this file and any other, by name.
	Drafts map[string]string `json:"drafts"`
	// Callers is files that use this one. Their errors are reported too, since an edit here may be the cause.
	Callers []string `json:"callers"`
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Pointer string `json:"pointer"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
}

func (f folder) check(r checkRequest) ([]problem, error) {
	if err := checkName(r.File); err != nil {
		return nil, err
	}
	problems := []problem{}
	for i, file := range append([]string{r.File}, r.Callers...) {
		if checkName(file) != nil {
			continue
		}
		for _, p := range f.catalog.Check(overlay{f, r.Drafts}, file) {
			if i == 0 || p.File == file && !p.Warning {
				problems = append(problems, problem{p.File, p.Line, p.Column, p.Pointer, p.Message, p.Warning})
			}
		}
	}
	return problems, nil
}

// overlay is the folder as it would be with the drafts saved.
type overlay struct {
	folder folder
	drafts map[string]string
}

func (o overlay) Open(name string) (fs.File, error) {
	if text, ok := o.drafts[name]; ok {
		return fstest.MapFS{name: {Data: []byte(text)}}.Open(name)
	}
	return o.folder.open(name)
}
