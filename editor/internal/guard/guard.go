// Package guard decides which requests reach the editor.
package guard

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// MaxBody is the largest request body, in bytes. It leaves room for a few tree files of the largest size.
const MaxBody = 16 << 20

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Rules says who is served.
type Rules struct {
	// Token is what paths under /api/ need, as a bearer token or in the query. Clients on this machine
	// need it too, since a proxy makes anyone look like one.
	Token string
	// Remote admits clients on other machines.
	Remote bool
	// Hosts is the host names that are allowed besides localhost.
	Hosts []string
}

// Wrap refuses what the rules do not allow, and other sites' requests. It bounds request bodies.
func Wrap(next http.Handler, rules Rules) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r = rooted(r)
		api := strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case !knownHost(r.Host, rules.Remote, rules.Hosts):
			http.Error(w, "This host name is not allowed. Use an IP address, or list the name in the editor's Hosts.", http.StatusForbidden)
		case !sameOrigin(r, api):
			http.Error(w, "Requests from other sites are refused.", http.StatusForbidden)
		case !rules.Remote && !local(r.RemoteAddr):
			http.Error(w, "The editor was given no token of its own, so it serves only its own machine.", http.StatusForbidden)
		case api && !presents(r, rules.Token):
			header.Set("WWW-Authenticate", "Bearer")
			http.Error(w, "The token is missing or wrong. Open the whole address that was printed.", http.StatusUnauthorized)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, MaxBody)
			next.ServeHTTP(w, r)
		}
	})
}

// rooted returns a copy whose path has the leading slash that http.StripPrefix may have taken.
func rooted(r *http.Request) *http.Request {
	r = r.Clone(r.Context())
	r.URL.Path, r.URL.RawPath = "/"+strings.TrimPrefix(r.URL.Path, "/"), ""
	return r
}

// knownHost stops DNS rebinding, in which another site points a name of its own at this machine.
func knownHost(hostPort string, remote bool, hosts []string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	named := func(name string) bool { return strings.EqualFold(name, host) }
	ip, err := netip.ParseAddr(host)
	return named("localhost") || slices.ContainsFunc(hosts, named) || err == nil && (remote || ip.IsLoopback())
}

// sameOrigin lets other sites link to the page, but not use the API.
func sameOrigin(r *http.Request, api bool) bool {
	switch site := r.Header.Get("Sec-Fetch-Site"); {
	case site == "same-origin":
		return true // the browser knows, also where a proxy has rewritten the host
	case api && site != "" && site != "none":
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

func local(address string) bool {
	client, err := netip.ParseAddrPort(address)
	return err == nil && client.Addr().IsLoopback()
}

func presents(r *http.Request, token string) bool {
	given, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if ok {
		// Escaped, since a header cannot carry every character.
		given, _ = url.PathUnescape(given)
	} else {
		given = r.URL.Query().Get("token")
	}
	return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}
