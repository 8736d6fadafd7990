// Command server uses the module cluster as a dependency, and fails unless a room outlasts its node.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/thicket/thicket/cluster"
)

type diary struct{ text []byte }

func (d *diary) Handle(message []byte) ([]byte, error) {
	d.text = append(d.text, message...)
	return d.text, nil
}

func (d *diary) Save(out io.Writer) error {
	_, err := out.Write(d.text)
	return err
}

func (*diary) Step(time.Duration) {}
func (*diary) Close()             {}

func write(word string) (string, error) {
	node, err := cluster.Start(cluster.Game{
		Open: func(string) (cluster.Room, error) { return &diary{}, nil },
		Load: func(_ string, save io.Reader) (cluster.Room, error) {
			text, err := io.ReadAll(save)
			return &diary{text}, err
		},
	}, cluster.Options{})
	if err != nil {
		return "", err
	}
	reply, err := node.Send(context.Background(), "diary", []byte(word))
	return string(reply), errors.Join(err, node.Close(context.Background()))
}

func main() {
	_, first := write("The room ")
	text, second := write("was kept.")
	if err := errors.Join(first, second); err != nil || text != "The room was kept." {
		log.Fatalf("got %q and %v", text, err)
	}
	fmt.Println(text)
}
