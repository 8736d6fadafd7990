// Command demo starts an etcd and three nodes on loopback, opens some rooms, kills a node, and shows its rooms come back.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"
)

func main() {
	log.SetFlags(0)
	rooms := flag.Int("rooms", 300, "how many rooms to open, each of 30 agents")
	flag.Parse()
	var err error
	if settings := os.Getenv(nodeVariable); settings != "" {
		err = beNode(settings)
	} else {
		err = show(*rooms)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func show(rooms int) error {
	r, err := newRig()
	if err != nil {
		return err
	}
	defer r.close()
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	done := make(chan error, 1)
	go func() { done <- perform(r, rooms) }()
	select {
	case err = <-done:
	case <-interrupted:
	}
	return err
}

func perform(r *rig, rooms int) error {
	for range 3 {
		if _, err := r.startNode(5*time.Second, false); err != nil {
			return err
		}
	}
	fmt.Printf("Three nodes are up. Opening %d rooms, and sending each an order that waits for its save.\n", rooms)
	if err := forRooms(rooms, func(name string) error { _, err := r.ask(r.SendSaved, name, "rally 40 40"); return err }); err != nil {
		return err
	}
	counts, _ := running(rooms, r.nodes...)
	fmt.Printf("Rooms on each node: %v. Killing the first.\n", counts)
	r.nodes[0].kill()
	killed, shown := time.Now(), time.Now()
	if err := until("all rooms run", func() bool {
		counts, whole := running(rooms, r.nodes...)
		if whole || time.Since(shown) > time.Second {
			shown = time.Now()
			fmt.Printf("%5.1f s  %v\n", time.Since(killed).Seconds(), counts)
		}
		return whole
	}); err != nil {
		return err
	}
	fmt.Println("All are back, though nobody asked for them. Playing each again from its start, to compare.")
	b := newBuild(false)
	if err := forRooms(rooms, func(name string) error {
		s, err := r.verify(b, name)
		if err == nil && len(s.Orders) != 1 {
			err = fmt.Errorf("%s has %d orders", name, len(s.Orders))
		}
		return err
	}); err != nil {
		return err
	}
	fmt.Printf("All %d have their order, and the hash of an undisturbed run.\n", rooms)
	return nil
}
