package cluster_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"time"

	"github.com/thicket/thicket/cluster"
)

// vault is a room whose gold grows by what is sent to it.
type vault struct{ Gold, Frames int }

func (v *vault) Handle(message []byte) ([]byte, error) {
	coins, err := strconv.Atoi(string(message))
	if err != nil {
		return nil, err
	}
	v.Gold += coins
	return []byte(strconv.Itoa(v.Gold)), nil
}

func (v *vault) Step(time.Duration)       { v.Frames++ }
func (v *vault) Save(out io.Writer) error { return json.NewEncoder(out).Encode(v) }
func (v *vault) Close()                   {}

var game = cluster.Game{
	Open: func(name string) (cluster.Room, error) { return &vault{}, nil },
	Load: func(name string, save io.Reader) (cluster.Room, error) {
		v := &vault{}
		return v, json.NewDecoder(save).Decode(v)
	},
}

func deposit(ctx context.Context, dir string) error {
	node, err := cluster.Start(game, cluster.Options{Dir: dir})
	if err != nil {
		return err
	}
	reply, err := node.Send(ctx, "north", []byte("5"))
	fmt.Println(string(reply))
	return errors.Join(err, node.Close(ctx))
}

func Example() {
	dir, _ := os.MkdirTemp("", "rooms")
	defer os.RemoveAll(dir)
	for range 2 {
		if err := deposit(context.Background(), dir); err != nil {
			log.Print(err)
		}
	}
	// Output:
	// 5
	// 10
}
