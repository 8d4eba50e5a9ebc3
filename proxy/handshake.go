package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// greeting is the outcome of a handshake with a backend. It is never changed.
type greeting struct {
	modern       bool
	protocol     string
	capabilities wire.Object
	info         wire.Object
	instructions string
}

// offers reports whether the backend declared a capability.
func (g *greeting) offers(path ...string) bool {
	value := wire.Get(g.capabilities.Get(path[0]), path[1:]...)
	return wire.IsObject(value) || wire.IsTrue(value)
}

// stamp adds what a stateless backend needs to know with each request of the proxy's own.
func (l *link) stamp(params wire.Object) wire.Object {
	g := l.greeting()
	if !g.modern {
		return params
	}
	l.relay.mu.Lock()
	defer l.relay.mu.Unlock()
	return withMeta(params, g.meta(wire.ParseObject(params.Get("_meta")), l.relay.client.hello))
}

func (g *greeting) meta(meta wire.Object, h *hello) wire.Object {
	return meta.WithText(mcp.MetaKeyProtocolVersion, g.protocol).
		With(mcp.MetaKeyClientCapabilities, h.capabilities).With(mcp.MetaKeyClientInfo, h.info)
}

// shakeHands tries the client's own era first, so that a backend which speaks both is met as
// the client would have met it, and nothing has to be translated.
func (l *link) shakeHands(ctx context.Context, h *hello, way opening) (*greeting, error) {
	switch {
	case h.modern && (way == patient || way == asTheClient && l.backend.URL != ""): // Over HTTP, no request is simply ignored.
		return l.openStateless(ctx, h, l.relay.timing.handshake/2)
	case way == discoverFirst, way == asTheClient && h.modern:
		return l.openStateless(ctx, h, l.relay.timing.probe)
	}
	patience := l.relay.timing.silence
	if way == noDiscover || l.backend.URL != "" {
		patience = math.MaxInt64
	}
	asked := l.initialize(h)
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	g, err := l.initialized(brief, asked)
	if _, refused := errors.AsType[rpcError](err); refused || errors.Is(err, errVersion) {
		return l.discovered(ctx, h, l.discover(h), err)
	} else if errors.Is(err, ErrTimeout) && ctx.Err() == nil {
		return l.openSilent(ctx, h, asked)
	}
	return g, err
}

func (l *link) openStateless(ctx context.Context, h *hello, patience time.Duration) (*greeting, error) {
	probed := l.discover(h)
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	g, probeErr := l.discovered(brief, h, probed, nil)
	if probeErr == nil || errors.Is(probeErr, errVersion) {
		return g, probeErr
	}
	asked := l.initialize(h)
	if !errors.Is(probeErr, ErrTimeout) {
		return l.initialized(ctx, asked)
	}
	// It may only be slow to start.
	if awaitEither(ctx, asked, probed); len(probed) == 0 {
		g, err := l.initialized(ctx, asked)
		if _, refused := errors.AsType[rpcError](err); refused {
			return l.discovered(ctx, h, probed, err)
		}
		brief, cancel = context.WithTimeout(ctx, l.relay.timing.probe/10) // Its answers may come in any order.
		defer cancel()
		if _, probeErr = l.discovered(brief, h, probed, nil); probeErr == nil {
			return nil, errOpenedOlder
		}
		return g, err
	}
	stateless, probeErr := l.discovered(ctx, h, probed, nil)
	if errors.Is(probeErr, errVersion) {
		return nil, probeErr
	} else if probeErr != nil {
		return l.initialized(ctx, asked)
	}
	// A server of both eras may now be bound to the older one.
	brief, cancel = context.WithTimeout(ctx, l.relay.timing.probe)
	defer cancel()
	if _, err := l.outcome(brief, asked); err == nil {
		return nil, errOpenedOlder
	}
	return stateless, nil
}

// openSilent goes on with a backend that has not answered initialize. It may be a stateless one
// that ignores it, or only be slow.
func (l *link) openSilent(ctx context.Context, h *hello, asked answerChan) (*greeting, error) {
	probed, wait := l.discover(h), ctx
	if awaitEither(ctx, asked, probed); len(probed) == 0 {
		var cancel context.CancelFunc
		wait, cancel = context.WithTimeout(ctx, l.relay.timing.probe)
		defer cancel()
	}
	stateless, probeErr := l.discovered(wait, h, probed, nil)
	if errors.Is(probeErr, ErrTimeout) || l.ctx.Err() != nil || probeErr == nil && len(asked) == 0 {
		return stateless, probeErr // Without an answer, the probe may have broken it.
	}
	g, err := l.initialized(ctx, asked)
	if err != nil && probeErr == nil {
		return stateless, nil
	}
	return g, err
}

// awaitEither waits for the first of two answers, and leaves it to be taken.
func awaitEither(ctx context.Context, x, y answerChan) {
	select {
	case a := <-x:
		x <- a
	case a := <-y:
		y <- a
	case <-ctx.Done():
	}
}

var (
	errVersion     = errors.New("it speaks no protocol revision that bulla knows")
	errOpenedOlder = errors.New("it was so slow that it was opened in the older era")
)

// earliestDraft is a revision from before the first, which the TypeScript SDK still accepts.
const earliestDraft = "2024-10-07"

func (l *link) discover(h *hello) answerChan {
	l.probed = true
	g := greeting{protocol: mcp.LATEST_PROTOCOL_VERSION}
	return l.begin(l.lastID.Add(1), "server/discover", withMeta(nil, g.meta(nil, h)))
}

// discovered waits for the answer to server/discover. If that is a plain refusal, and initialize
// was refused before, the earlier refusal says more.
func (l *link) discovered(ctx context.Context, h *hello, probed answerChan, earlier error) (*greeting, error) {
	result, versions, err := l.supported(ctx, probed)
	if err != nil && mcp.IsModernProtocol(mcp.NegotiateMutuallySupportedVersion(versions)) {
		result, versions, err = l.supported(ctx, l.discover(h)) // It has refused a revision that it lists.
	}
	if failure, _ := errors.AsType[rpcError](err); err != nil && failure.code() != mcp.UNSUPPORTED_PROTOCOL_VERSION {
		return nil, cmp.Or(earlier, err)
	}
	switch version := mcp.NegotiateMutuallySupportedVersion(versions); {
	case version == "" && (len(versions) > 0 || err != nil):
		return nil, fmt.Errorf("%w, only %.20q", errVersion, versions[:min(len(versions), 5)])
	case mcp.IsModernProtocol(version) && err != nil:
		return nil, fmt.Errorf("%w: %s", errVersion, err.Error())
	case mcp.IsModernProtocol(version):
		return newGreeting(version, result, wire.Get(result.Get("_meta"), mcp.MetaKeyServerInfo)), nil
	}
	return nil, cmp.Or(earlier, errors.New("it is not stateless"))
}

// supported waits for the answer to server/discover, and returns the revisions that it names.
func (l *link) supported(ctx context.Context, probed answerChan) (result wire.Object, versions []string, err error) {
	result, err = l.outcome(ctx, probed)
	list := result.Get("supportedVersions")
	if failure, _ := errors.AsType[rpcError](err); failure.code() == mcp.UNSUPPORTED_PROTOCOL_VERSION {
		list = wire.Get(failure, "data", "supported")
	}
	for _, version := range wire.Elements(list) {
		versions = append(versions, wire.Text(version))
	}
	return result, versions, err
}

func (l *link) initialize(h *hello) answerChan {
	params := wire.Object{}.WithText("protocolVersion", cmp.Or(h.version, mcp.LATEST_LEGACY_PROTOCOL_VERSION)).
		With("capabilities", h.capabilities).With("clientInfo", h.info)
	return l.begin(l.lastID.Add(1), "initialize", params)
}

// initialized waits for the answer to initialize, and completes that handshake.
func (l *link) initialized(ctx context.Context, asked answerChan) (*greeting, error) {
	result, err := l.outcome(ctx, asked)
	if err != nil {
		return nil, err
	}
	version := wire.Text(result.Get("protocolVersion"))
	if !slices.Contains(mcp.LegacyProtocolVersions(), version) && version != earliestDraft {
		return nil, fmt.Errorf("%w, only %.20q", errVersion, version)
	}
	g := newGreeting(version, result, result.Get("serverInfo"))
	l.greeted.Store(g) // It may ask for roots the moment it is told.
	l.notify("notifications/initialized", nil)
	return g, nil
}

func newGreeting(version string, result wire.Object, info []byte) *greeting {
	return &greeting{modern: mcp.IsModernProtocol(version), protocol: version, info: wire.ParseObject(info),
		capabilities: wire.ParseObject(result.Get("capabilities")), instructions: strings.TrimSpace(wire.Text(result.Get("instructions")))}
}
