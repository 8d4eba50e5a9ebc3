package signin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// findResource returns the server's protected resource metadata, and where that is. The SDK would
// look too, but it takes only a resource that is spelled exactly as the configured URL.
func (a *Account) findResource(ctx context.Context, named string) (resource oauthex.ProtectedResourceMetadata, place string, err error) {
	root := a.server.Scheme + "://" + a.server.Host
	wellKnown := root + "/.well-known/oauth-protected-resource"
	for _, place := range slices.Compact([]string{named, wellKnown + strings.TrimRight(a.server.EscapedPath(), "/"), wellKnown}) {
		resource, found := a.fetchResource(ctx, place)
		switch {
		case !found:
			continue
		case !covers(resource.Resource, a.server):
			return resource, "", fmt.Errorf("its metadata is that of another server, %q", resource.Resource)
		case len(resource.AuthorizationServers) == 0:
			return resource, "", errors.New("its metadata names no authorization server")
		}
		return resource, place, nil
	}
	// Under 2025-03-26 a server has no such metadata, and is its own authorization server.
	return oauthex.ProtectedResourceMetadata{Resource: root + a.server.EscapedPath(), AuthorizationServers: []string{root}}, "", ctx.Err()
}

func (a *Account) fetchResource(ctx context.Context, place string) (resource oauthex.ProtectedResourceMetadata, found bool) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, place, nil)
	if err != nil {
		return resource, false
	}
	response, err := a.web().Do(request)
	if err != nil {
		return resource, false
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxRecord)).Decode(&resource)
	return resource, err == nil && response.StatusCode == http.StatusOK && resource.Resource != ""
}

// covers reports whether a resource is the server, or lies above it at the same origin.
func covers(resource string, server *url.URL) bool {
	u, err := url.Parse(resource)
	return err == nil && Origin(u) == Origin(server) && strings.HasPrefix(server.Path+"/", strings.TrimRight(u.Path, "/")+"/")
}
