package proxy

import (
	"bytes"
	"strconv"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"bulla/proxy/internal/wire"
)

// Some tools run only as tasks. The proxy starts the task and waits for it, so that to the client
// and to the hooks it is a call like any other.

const (
	tasksExtension = "io.modelcontextprotocol/tasks"
	relatedTaskKey = "io.modelcontextprotocol/related-task"
)

// presentTask takes note of a tool that its server runs only as a task. The client is not to start one.
func (t *tool) presentTask(g *greeting) {
	if execution := wire.ParseObject(t.listed.Get("execution")); wire.Text(execution.Get("taskSupport")) == "required" {
		t.needsTask = g.offers("tasks", "requests", "tools", "call")
		t.listed = t.listed.With("execution", execution.WithText("taskSupport", "forbidden").JSON())
	}
}

// wantsTask reports whether a stateless backend has refused a request that it serves only as a task.
func wantsTask(failure []byte) bool {
	return rpcError(failure).code() == mcp.MISSING_REQUIRED_CLIENT_CAPABILITY &&
		wire.Get(failure, "data", "requiredCapabilities", "extensions", tasksExtension) != nil
}

// withTasks has a stateless request declare that it may become a task.
func withTasks(params wire.Object) wire.Object {
	meta := wire.ParseObject(params.Get("_meta"))
	capabilities := withExtension(wire.ParseObject(meta.Get(mcp.MetaKeyClientCapabilities)), tasksExtension, []byte("{}"))
	return withMeta(params, meta.With(mcp.MetaKeyClientCapabilities, capabilities.JSON()))
}

// withoutTask removes the mention of a task that the client knows nothing of.
func withoutTask(o wire.Object) wire.Object {
	if meta := wire.ParseObject(o.Get("_meta")); meta.Get(relatedTaskKey) != nil {
		return withMeta(o, meta.Without(relatedTaskKey))
	}
	return o
}

// task is what a call has become. One round is under way at a time, and it alone uses the fields.
type task struct {
	call     *call
	params   wire.Object // they name the task, and are never changed
	pace     time.Duration
	answered map[string]bool // the keys of its requests for input
}

// becomesTask reports whether an answer says that the call is now a task, and if so follows that.
func (c *call) becomesTask(a answer) bool {
	state, modern := wire.ParseObject(a.body.Get("task")), c.link.greeting().modern
	if modern && wire.Text(a.body.Get("resultType")) == "task" {
		state = a.body
	}
	if !wire.IsString(state.Get("taskId")) {
		return false
	}
	t := &task{call: c, params: wire.Object{}.With("taskId", bytes.Clone(state.Get("taskId"))), pace: time.Second, answered: map[string]bool{}}
	c.relay.mu.Lock()
	c.id, c.task = 0, t
	abandoned := c.done
	c.relay.mu.Unlock()
	switch {
	case abandoned:
		t.cancel()
	case modern:
		t.poll(state)
	default: // The older era has a request that waits for the result.
		c.send("tasks/result", t.params, waiterFunc(t.ended), nil)
	}
	return true
}

func (t *task) ended(a answer, d *delivery) {
	if a.body != nil {
		a.body = withoutTask(a.body)
		a.result = a.body.JSON()
	}
	a.unsent = false // The call itself has run.
	t.call.finish(a, d)
}

// poll asks after the task, at the pace that its last state suggests.
func (t *task) poll(state wire.Object) {
	const fastest, slowest = 10, 60_000
	if ms, err := strconv.ParseFloat(string(state.Get("pollIntervalMs")), 64); err == nil {
		t.pace = time.Duration(min(max(ms, fastest), slowest)) * time.Millisecond
	}
	t.call.relay.after(t.pace, func() { t.call.send("tasks/get", t.params, waiterFunc(t.polled), nil) })
}

func (t *task) polled(a answer, d *delivery) {
	switch status := wire.Text(a.body.Get("status")); {
	case a.failure != nil:
		t.ended(answer{failure: a.failure, lost: true}, d)
	case status == "completed":
		t.ended(answer{result: a.body.Get("result"), body: wire.ParseObject(a.body.Get("result"))}, d)
	case status == "failed" && a.body.Get("error") != nil:
		t.ended(answer{failure: a.body.Get("error")}, d)
	case status == "working":
		t.poll(a.body)
	case status == "input_required":
		t.needsInput(a.clone().body)
	default:
		t.ended(answer{lost: true, failure: wire.Failure(mcp.INTERNAL_ERROR, "%s ran the call as a task, which ended as %.50q: %.500s",
			t.call.backend.Name, status, wire.Text(a.body.Get("statusMessage")))}, d)
	}
}

// needsInput puts a task's requests to the client. A server may repeat one that it has the answer to.
func (t *task) needsInput(state wire.Object) {
	var fresh wire.Object
	for _, m := range wire.ParseObject(state.Get("inputRequests")) {
		if !t.answered[string(m.Name)] {
			fresh = append(fresh, m)
		}
	}
	if fresh == nil {
		t.poll(state)
		return
	}
	t.call.obtain(wire.Object{}.With("inputRequests", fresh.JSON()), func(responses []byte) {
		for _, m := range wire.ParseObject(responses) {
			t.answered[string(m.Name)] = true
		}
		t.call.send("tasks/update", t.params.With("inputResponses", wire.ParseObject(responses).JSON()), waiterFunc(t.updated), nil)
	})
}

func (t *task) updated(a answer, d *delivery) {
	if a.failure != nil {
		t.polled(a, d)
	} else {
		t.poll(nil)
	}
}

func (t *task) cancel() {
	l, params := t.call.link, t.params
	if l.greeting().modern {
		params = withTasks(l.stamp(params))
	}
	l.begin(l.lastID.Add(1), "tasks/cancel", params)
}
