package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

func etcdConfig(o Options, dialing ...grpc.DialOption) clientv3.Config {
	// gRPC's own pauses grow to two minutes, and a node's membership lasts three seconds.
	eager := grpc.ConnectParams{Backoff: backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.5, MaxDelay: time.Second}, MinConnectTimeout: storeTimeout}
	return clientv3.Config{
		Endpoints: o.Etcd, TLS: o.EtcdTLS, Username: o.EtcdUser, Password: o.EtcdPassword, Logger: zap.NewNop(),
		DialTimeout: storeTimeout, DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: storeTimeout,
		MaxCallSendMsgSize: math.MaxInt32 - 1, // so that the server's limit is the only one
		DialOptions:        append(dialing, grpc.WithConnectParams(eager)),
	}
}

type etcdStore struct {
	client *clientv3.Client
	prefix string
}

func (s etcdStore) Get(ctx context.Context, name string) ([]byte, int64, error) {
	found, err := s.client.Get(ctx, s.prefix+name)
	if err != nil || len(found.Kvs) == 0 {
		return nil, 0, err
	}
	return found.Kvs[0].Value, found.Kvs[0].ModRevision, nil
}

func (s etcdStore) Put(ctx context.Context, name string, save []byte, revision int64) (int64, error) {
	key := s.prefix + name
	write := clientv3.OpDelete(key)
	if save != nil {
		write = clientv3.OpPut(key, string(save))
	}
	done, err := s.client.Txn(ctx).If(clientv3.Compare(clientv3.ModRevision(key), "=", revision)).Then(write).Commit()
	switch {
	case errors.Is(err, rpctypes.ErrRequestTooLarge), status.Code(err) == codes.ResourceExhausted && strings.Contains(err.Error(), "larger than max"):
		return 0, fmt.Errorf("%w: etcd takes no more than its --max-request-bytes", ErrTooLarge)
	case err != nil:
		return 0, err
	case !done.Succeeded:
		return 0, ErrStale
	}
	return done.Header.Revision, nil
}

func (s etcdStore) Names(ctx context.Context) (names []string, _ error) {
	found, err := s.client.Get(ctx, s.prefix, clientv3.WithPrefix(), clientv3.WithKeysOnly())
	if err != nil {
		return nil, err
	}
	for _, kv := range found.Kvs {
		names = append(names, string(kv.Key[len(s.prefix):]))
	}
	return names, nil
}

// keptHistory is the least time for which etcd keeps a save that has been replaced.
const keptHistory = 30 * time.Second

// compact drops old revisions until ctx ends. Every node does, and the later ones find it done.
func (s etcdStore) compact(ctx context.Context) {
	for revision := int64(0); pause(ctx, keptHistory); {
		if revision > 0 {
			_, _ = s.client.Compact(ctx, revision)
		}
		if now, err := s.client.Get(ctx, s.prefix, clientv3.WithCountOnly()); err == nil {
			revision = now.Header.Revision
		}
	}
}
