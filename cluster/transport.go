package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"log/slog"
	"maps"
	"math"
	"net"
	"sync"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
)

func listeningOf(o Options, dialing []grpc.DialOption) (*remote.Config, error) {
	host, service, _ := net.SplitHostPort(o.Listen)
	port, err := net.LookupPort("tcp", service)
	if port != 0 { // a host name, which is what its certificate has
		o.Advertise = cmp.Or(o.Advertise, o.Listen)
	}
	calling, answering := insecure.NewCredentials(), insecure.NewCredentials()
	if o.TLS != nil {
		mutual := o.TLS.Clone()
		mutual.ClientAuth, mutual.ClientCAs = tls.RequireAndVerifyClientCert, cmp.Or(o.TLS.ClientCAs, o.TLS.RootCAs)
		calling, answering = credentials.NewTLS(o.TLS), credentials.NewTLS(mutual)
	}
	// Proto.Actor talks only in streams. Its other calls are stubs that panic.
	refuse := func(context.Context, any, *grpc.UnaryServerInfo, grpc.UnaryHandler) (any, error) {
		return nil, status.Error(codes.Unimplemented, "not served")
	}
	return remote.Configure(host, port,
		remote.WithAdvertisedHost(o.Advertise),
		remote.WithDialOptions(append(dialing, grpc.WithTransportCredentials(calling))...),
		// One of its messages is a batch of up to a thousand of a game's.
		remote.WithServerOptions(grpc.Creds(answering), grpc.UnaryInterceptor(refuse), grpc.MaxRecvMsgSize(math.MaxInt32)),
	), err
}

// lines is the connections that Proto.Actor has opened. It has no way to close them, and the one to etcd would keep a member alive.
type lines struct {
	mu    sync.Mutex
	open  map[*grpc.ClientConn]bool
	isCut bool
}

func (l *lines) noting() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(func(ctx context.Context, method string, in, out any, line *grpc.ClientConn, next grpc.UnaryInvoker, options ...grpc.CallOption) error {
			l.note(line)
			return next(ctx, method, in, out, line, options...)
		}),
		grpc.WithChainStreamInterceptor(func(ctx context.Context, desc *grpc.StreamDesc, line *grpc.ClientConn, method string, next grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
			l.note(line)
			return next(ctx, desc, line, method, options...)
		}),
	}
}

func (l *lines) note(line *grpc.ClientConn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open == nil {
		l.open = map[*grpc.ClientConn]bool{}
	}
	maps.DeleteFunc(l.open, func(old *grpc.ClientConn, _ bool) bool { return old.GetState() == connectivity.Shutdown })
	if l.open[line] = true; l.isCut {
		_ = line.Close()
	}
}

func (l *lines) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = true
	for line := range l.open {
		_ = line.Close()
	}
}

// quiet logs all that Proto.Actor says at the level Debug. Its errors are the ordinary business of nodes that come and go.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, _ slog.Level) bool {
	return q.Handler.Enabled(ctx, slog.LevelDebug)
}

func (q quiet) Handle(ctx context.Context, r slog.Record) error {
	r.Level = slog.LevelDebug
	return q.Handler.Handle(ctx, r)
}

func (q quiet) WithAttrs(attrs []slog.Attr) slog.Handler { return quiet{q.Handler.WithAttrs(attrs)} }

func (q quiet) WithGroup(name string) slog.Handler { return quiet{q.Handler.WithGroup(name)} }
