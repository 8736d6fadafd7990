package cluster

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"
)

// Options configures [Start] and [Connect]. The zero value is one process, with its saves in the folder "rooms".
type Options struct {
	// Step is the time between two frames of a room. 0 means a thirtieth of a second. A room that is too slow drops frames.
	Step time.Duration
	// SaveEvery is the time between two saves of a room, and so what a kill can lose. 0 means 5 seconds.
	SaveEvery time.Duration
	// Dir is where a process without Etcd keeps its saves.
	Dir string
	// Store, if not nil, keeps the saves instead of Dir or Etcd.
	Store Store
	// Logger is told of rooms that move, fail or cannot be saved. nil means slog's default.
	Logger *slog.Logger

	// Etcd is the addresses of an etcd, such as "127.0.0.1:2379". Giving any makes the process a node of a cluster.
	Etcd []string
	// EtcdTLS is needed unless etcd is on loopback. It must then have a certificate, or else EtcdUser be given.
	EtcdTLS                *tls.Config
	EtcdUser, EtcdPassword string
	// KeepEtcdHistory is for an etcd that something else compacts. Otherwise nodes drop its history after a minute, or saves would soon fill it.
	KeepEtcdHistory bool
	// Name tells clusters apart that share an etcd. "" means "thicket".
	Name string

	// Listen is where the other nodes reach this process. "" means a free port on loopback.
	Listen string
	// Advertise is the HOST:PORT that they dial, if that is not Listen.
	Advertise string
	// TLS is needed unless Listen is on loopback. It has this process's certificate, and in RootCAs the authority
	// that has signed all of the cluster's. A caller without such a certificate is refused.
	TLS *tls.Config
}

func (o Options) completed() (Options, error) {
	o.Step, o.SaveEvery = cmp.Or(o.Step, time.Second/30), cmp.Or(o.SaveEvery, 5*time.Second)
	o.Dir, o.Name, o.Listen = cmp.Or(o.Dir, "rooms"), cmp.Or(o.Name, "thicket"), cmp.Or(o.Listen, "127.0.0.1:0")
	o.Logger = cmp.Or(o.Logger, slog.Default())
	// strings.Split of an empty flag gives one empty address.
	o.Etcd = slices.DeleteFunc(slices.Clone(o.Etcd), func(address string) bool { return strings.TrimSpace(address) == "" })
	switch {
	case o.Step < 0 || o.SaveEvery < 0:
		return o, errors.New("the Step and SaveEvery cannot be negative")
	case strings.Contains(o.Name, "/"):
		return o, fmt.Errorf("the Name %q has a slash", o.Name)
	}
	for i := range o.Etcd {
		o.Etcd[i] = strings.TrimSpace(o.Etcd[i])
		if err := o.checkEtcd(o.Etcd[i]); err != nil {
			return o, err
		}
	}
	return o, o.checkListening()
}

func (o Options) checkEtcd(address string) error {
	host, _, err := net.SplitHostPort(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(address, "http://"), "https://"), "/"))
	switch {
	case err != nil:
		return fmt.Errorf("write etcd's address as HOST:PORT: %w", err)
	case isLoopback(host):
	case o.EtcdTLS == nil || o.EtcdTLS.InsecureSkipVerify || strings.HasPrefix(address, "http://"):
		return fmt.Errorf("etcd at %s is not on loopback, so it needs TLS that is verified: set EtcdTLS", address)
	case !hasCertificate(o.EtcdTLS) && o.EtcdUser == "":
		return fmt.Errorf("etcd at %s is not on loopback, so it needs credentials: give EtcdTLS a certificate, or set EtcdUser", address)
	}
	return nil
}

func (o Options) checkListening() error {
	listening, _, err := net.SplitHostPort(o.Listen)
	advertised, _, wrong := net.SplitHostPort(cmp.Or(o.Advertise, o.Listen))
	switch {
	case err != nil || wrong != nil:
		return fmt.Errorf("write Listen and Advertise as HOST:PORT: %w", cmp.Or(err, wrong))
	case o.TLS == nil && (!isLoopback(listening) || !isLoopback(advertised)):
		return fmt.Errorf("%s is not loopback, so it needs TLS and credentials: set Options.TLS", cmp.Or(o.Advertise, o.Listen))
	case o.TLS != nil && (!hasCertificate(o.TLS) || o.TLS.RootCAs == nil || o.TLS.InsecureSkipVerify):
		return errors.New("the option TLS needs this process's certificate, and RootCAs to verify the others' by")
	case advertised == "" || net.ParseIP(advertised).IsUnspecified():
		return fmt.Errorf("the other nodes cannot dial %s: set Advertise", o.Listen)
	case strings.Contains(listening+advertised, ":"):
		return errors.New("nodes cannot have IPv6 addresses, which Proto.Actor does not take; use a host name")
	}
	return nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func hasCertificate(c *tls.Config) bool {
	return len(c.Certificates) > 0 || c.GetClientCertificate != nil
}
