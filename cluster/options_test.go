package cluster_test

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/thicket/thicket/cluster"
)

// Each is refused before anything is dialled or listened on.
func TestOnlyLoopbackDoesWithoutTLSAndCredentials(t *testing.T) {
	anonymous, complete := &tls.Config{}, &tls.Config{Certificates: []tls.Certificate{{}}, RootCAs: x509.NewCertPool()}
	for _, c := range []struct {
		options cluster.Options
		want    string
	}{
		{cluster.Options{Listen: ":7000"}, "needs TLS"},
		{cluster.Options{Listen: "192.0.2.1:7000"}, "needs TLS"},
		{cluster.Options{Advertise: "game.invalid:7000"}, "needs TLS"},
		{cluster.Options{Listen: "192.0.2.1:7000", TLS: anonymous}, "certificate"},
		{cluster.Options{Listen: "0.0.0.0:7000", TLS: complete}, "set Advertise"},
		{cluster.Options{Listen: "7000"}, "HOST:PORT"},
		{cluster.Options{Etcd: []string{"etcd.invalid:2379"}}, "needs TLS"},
		{cluster.Options{Etcd: []string{"http://etcd.invalid:2379"}, EtcdTLS: complete}, "needs TLS"},
		{cluster.Options{Etcd: []string{"etcd.invalid:2379"}, EtcdTLS: anonymous}, "needs credentials"},
	} {
		c.options.Dir = t.TempDir()
		if _, err := cluster.Start(game, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.options, err, c.want)
		}
	}
}

func TestAFolderKeepsAnyNamesApartAndServesOneProcess(t *testing.T) {
	options := cluster.Options{Dir: filepath.Join(t.TempDir(), "new")}
	names := []string{"../up", ".", "A", "a", "a/b", "con", "lock", strings.Repeat("é", cluster.MaxName/2)}
	for round := 1; round <= 2; round++ {
		n, err := cluster.Start(game, options)
		if err != nil {
			t.Fatal(err)
		}
		for i, name := range names {
			node{n, t}.want(name, strconv.Itoa(i), strconv.Itoa(i*round))
		}
		if _, err := cluster.Start(game, options); err == nil || !strings.Contains(err.Error(), "another process") {
			t.Errorf("a second node on the folder: %v", err)
		}
		if err := n.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if beside, _ := os.ReadDir(filepath.Dir(options.Dir)); len(beside) != 1 {
		t.Errorf("beside the folder: %v", beside)
	}
}

func TestASaveOfFormat1OpensForEver(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	n, err := cluster.Start(game, cluster.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = n.Close(t.Context()) }()
	node{n, t}.want("north", "1", "6")
}
