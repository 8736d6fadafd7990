// Package cluster runs a game's rooms in one process or on many machines, saves them, and gets messages to them by name.
//
// Write a [Room], and give [Start] the functions that open and load one. With no options, that is one process with its
// saves in a folder. Given [Options.Etcd], the same program is a node of a cluster: Proto.Actor spreads the rooms over the
// nodes, and moves them when one comes or goes. Then call [Node.Send] on any node, or on a [Connect] from another program.
package cluster
