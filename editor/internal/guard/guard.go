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

// Wrap refuses foreign hosts and origins, and bounds request bodies. Paths under /api/ need the token,
// as a bearer token or in the query. Without a token, only clients on this machine are served.
func Wrap(next http.Handler, token string, hosts []string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r = rooted(r)
		api := strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case !knownHost(r.Host, token != "", hosts):
			http.Error(w, "This host name is not allowed. Use an IP address, or list the name in the editor's Hosts.", http.StatusForbidden)
		case !sameOrigin(r, api):
			http.Error(w, "Requests from other sites are refused.", http.StatusForbidden)
		case token == "" && !local(r.RemoteAddr):
			http.Error(w, "The editor has no token, so it serves only its own machine.", http.StatusForbidden)
		case token != "" && api && !presents(r, token):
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
	if site := r.Header.Get("Sec-Fetch-Site"); api && site != "" && site != "same-origin" && site != "none" {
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
