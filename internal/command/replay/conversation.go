package replay

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/client/config"
	"bulla/internal/client/transcript"
	"bulla/internal/judge/world"
	"bulla/proxy"
)

// callID is the same for the copies of a call that resuming a conversation leaves in other files.
type callID [16]byte

// conversation plays one transcript to one policy, at the times and in the folder that it had.
type conversation struct {
	*replayer
	path   string
	reader transcript.Reader

	// These are set at the first call.
	project *project
	relay   relay
	now     atomic.Pointer[time.Time]

	backends  map[string]proxy.Backend // those that were called
	open      []*openCall
	corrected []*Example // failures that the agent's own next call may yet show to be recovered
}

// openCall is a call whose answer has not been read yet.
type openCall struct {
	id      string
	flight  *flight
	example *Example
	counts  bool
}

func (c *conversation) play(ctx context.Context, line []byte) error {
	steps, err := c.reader.Read(line)
	if err != nil {
		return errUnreadable
	}
	if !strings.Contains(c.path, c.Only) {
		return nil
	}
	for _, step := range steps {
		if !step.Time.IsZero() {
			c.now.Store(&step.Time)
		}
		if step.Name == "" {
			c.answer(step.ID, step.Result)
		} else if err := c.call(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (c *conversation) begin(step transcript.Step) (err error) {
	if c.project, err = c.replayer.project(projectKey{step.Client, step.Folder}); err != nil {
		return err
	}
	c.now.CompareAndSwap(nil, new(time.Now()))
	w := world.Real()
	w.Dir, w.Now = step.Folder, func() time.Time { return *c.now.Load() }
	c.relay, c.backends = c.newRelay(c.project.servers, c.project.rules, w), map[string]proxy.Backend{}
	c.report.Conversations++
	return nil
}

func (c *conversation) call(ctx context.Context, step transcript.Step) error {
	if step.Time.Before(c.Since) {
		return nil
	}
	if c.project == nil {
		if err := c.begin(step); err != nil {
			return err
		}
	}
	server, name, found := c.project.split(step.Name)
	if server.Name == "bulla" || strings.HasPrefix(name, "bulla__") {
		return nil // a meta-tool
	}
	first := c.isFirstCopy(step)
	tool, why := "", cmp.Or(c.project.missing[server.Name], c.absence())
	if found {
		tool, why = c.findTool(ctx, server, name, step.Folder)
	}
	call, ok := newCall(server.Name, tool, step.Arguments)
	if tool != "" && !ok {
		why = "the arguments are not a JSON object"
	}
	if why != "" {
		if first {
			c.report.skip(server.Name, why)
		}
		return nil
	}
	example := &Example{
		Source: string(step.Client), File: c.path, Time: step.Time, Project: step.Folder,
		Server: server.Name, Tool: tool, Sent: step.Arguments, Label: Unknown,
	}
	c.open = append(c.open, &openCall{step.ID, c.relay.send(ctx, call), example, first})
	return nil
}

func (c *conversation) absence() string {
	if c.Manifests != "" {
		return "it has no manifest in " + c.Manifests
	}
	return "no config lists it; give its tools with --manifests"
}

func (c *conversation) isFirstCopy(step transcript.Step) bool {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%d%s", step.ID, step.Name, step.Folder, step.Time.UnixNano(), step.Arguments))
	id := callID(sum[:])
	c.seen[id] = cmp.Or(c.seen[id], c.path)
	if c.seen[id] != c.path {
		c.report.Skipped.Copies++
	}
	return c.seen[id] == c.path
}

// findTool returns a tool's name as its server spells it, or else why it cannot be judged. A server
// joins at its first call, so that only those that the user really called are started.
func (c *conversation) findTool(ctx context.Context, server proxy.Server, name, folder string) (tool, why string) {
	backend, joined := c.backends[server.Name]
	if !joined {
		backend = c.backend(ctx, server, folder)
		backend.Server = server
		backend.Server.Dir = cmp.Or(server.Dir, folder)
		c.backends[server.Name] = backend
		c.relay.hooks.BackendChanged(backend)
	}
	if backend.Err != nil {
		cause, _, _ := strings.Cut(backend.Err.Error(), "\n")
		return "", cause
	}
	for _, t := range backend.Tools {
		if config.Legal(t.Name) == name || t.Exposed == config.Legal(server.Name)+"__"+name {
			return t.Name, ""
		}
	}
	return "", "it does not list the tool that was called"
}

func (c *conversation) backend(ctx context.Context, server proxy.Server, folder string) proxy.Backend {
	if c.Manifests == "" {
		return c.inspect(ctx, server, folder)
	}
	saved, err := c.tools.manifest(c.Manifests, server.Name)
	if err != nil {
		return proxy.Backend{State: proxy.Failed, Err: err}
	}
	backend := serving(server, saved.Tools)
	backend.Name, backend.Instructions = saved.Name, saved.Instructions
	return backend
}

// answer ends a call. The recorded result is that of the arguments as the agent wrote them, so the
// policy is not told that it is the result of any others.
func (c *conversation) answer(id string, result jsontext.Value) {
	i := slices.IndexFunc(c.open, func(o *openCall) bool { return o.id == id })
	if i < 0 {
		return
	}
	o, f := c.open[i], c.open[i].flight
	c.open = slices.Delete(c.open, i, i+1)
	f.finish(func(proxy.Call) jsontext.Value {
		if f.changed != nil {
			return nil
		}
		return result
	})
	if f.changed != nil && result != nil {
		c.relay.hooks.AfterCall(f.asked, proxy.Outcome{Result: result})
	}
	e := o.example
	e.Action, e.Forwarded, e.Said = f.action(false), f.changed, f.said
	if result != nil {
		e.Label = map[bool]Label{false: Right, true: Failed}[e.setError(result)]
	}
	c.settleCorrection(e)
	switch {
	case !o.counts:
	case e.Label == Failed && e.Forwarded != nil:
		c.corrected = append(c.corrected, e)
	default:
		c.report.add(e)
	}
}

// settleCorrection counts an earlier failure that bulla corrected as recovered, if the agent's next call
// of that tool was the same correction, and worked.
func (c *conversation) settleCorrection(next *Example) {
	c.corrected = slices.DeleteFunc(c.corrected, func(e *Example) bool {
		if e.Server != next.Server || e.Tool != next.Tool {
			return false
		}
		if next.Label == Right && e.Action != Held && sameJSON(e.Forwarded, next.Sent) {
			e.Action = Recovered
		}
		c.report.add(e)
		return true
	})
}

func (c *conversation) end() {
	for len(c.open) > 0 {
		c.answer(c.open[0].id, nil)
	}
	for _, e := range c.corrected {
		c.report.add(e)
	}
	// With its clock far ahead, the policy lets go of all that it remembers.
	c.now.Store(new(time.Now().AddDate(100, 0, 0)))
}
