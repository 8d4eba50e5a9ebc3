//go:build unix

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

// desk is a client's machine, on which the test itself launches entries.
type desk struct {
	t             *testing.T
	home, runtime string
}

func newDesk(t *testing.T) *desk {
	runtime, err := os.MkdirTemp("", "g") // A socket's path must be short.
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(runtime) })
	return &desk{t: t, home: t.TempDir(), runtime: runtime}
}

// entry is a server that was launched.
type entry struct {
	t   *testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// start runs a shell's command line, in which bulla is the built binary.
func (d *desk) start(line string) *entry {
	e := &entry{t: d.t, cmd: exec.Command("sh", "-c", line)}
	e.cmd.Dir, e.cmd.Env = d.home, []string{"HOME=" + d.home, "BULLA_RUNTIME_DIR=" + d.runtime,
		"PATH=" + filepath.Dir(testenv.Bulla(d.t)) + ":" + os.Getenv("PATH")}
	out, err := e.cmd.StdoutPipe()
	require.NoError(d.t, err)
	e.in, err = e.cmd.StdinPipe()
	require.NoError(d.t, err)
	e.out = bufio.NewReader(out)
	require.NoError(d.t, e.cmd.Start())
	d.t.Cleanup(func() { e.close() })
	return e
}

func (d *desk) connect(line string) *entry {
	e := d.start(line)
	e.ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"e2e","version":"1"}}`)
	fmt.Fprintln(e.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return e
}

func (e *entry) ask(method, params string) string {
	e.t.Helper()
	fmt.Fprintf(e.in, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params)
	line, err := e.out.ReadString('\n')
	require.NoError(e.t, err)
	return line
}

func (e *entry) call(tool, arguments string) string {
	e.t.Helper()
	return e.ask("tools/call", `{"name":"`+tool+`","arguments":`+arguments+`}`)
}

func (e *entry) close() string {
	e.in.Close()
	_ = e.cmd.Wait()
	return e.cmd.ProcessState.String()
}

func (e *entry) signal(s syscall.Signal) { require.NoError(e.t, e.cmd.Process.Signal(s)) }

const (
	payments = "bulla run --name payments --mode auto --log -- bulla demo --backend payments"
	ledger   = "bulla run --name ledger --mode auto --log -- bulla demo --backend ledger"
	income   = `{"charge_id":"ch_1","amount":4599}`
)

// mends waits until a ledger takes the charge for cents. On a busy machine a member may have gone on
// without waiting for another.
func mends(ledger *entry) {
	ledger.t.Helper()
	for end := time.Now().Add(30 * time.Second); !strings.Contains(ledger.call("record_income", income), "Booked $45.99"); {
		require.True(ledger.t, time.Now().Before(end), "the amount was never mended")
		time.Sleep(50 * time.Millisecond)
	}
}

func TestRunSharesAmongTheEntriesOfOneClient(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	pay, meta, stranger := d.connect("exec "+payments), d.connect("bulla meta; true"), d.connect("BULLA_GROUP=other exec "+ledger)
	books := d.connect(`sh -c 'cat | ` + ledger + ` | cat'; true`)
	assert.Equal(t, d.connect("exec bulla demo --backend ledger").ask("tools/list", "{}"), books.ask("tools/list", "{}"))
	assert.Equal(t, 5, strings.Count(meta.ask("tools/list", "{}"), `"name":"bulla__`))

	pay.call("get_charge", `{"id":"ch_1"}`)
	mends(books)
	assert.Contains(t, stranger.call("record_income", income), "Booked $4599.00")
	require.Eventually(t, func() bool {
		return strings.Contains(meta.call("bulla__why", "{}"), `"action":"mended"`)
	}, 30*time.Second, 50*time.Millisecond)

	for _, e := range []*entry{pay, meta, stranger, books} {
		assert.Equal(t, "exit status 0", e.close())
	}
	left, _ := filepath.Glob(filepath.Join(d.runtime, "*", "*"))
	assert.Empty(t, left)
	report, _ := io.ReadAll(d.start("bulla report").out)
	assert.Contains(t, string(report), "Mended: 1 call")
}

func TestRunOutlastsTheOthersOfItsGroup(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	pay, meta, books := d.connect("exec "+payments), d.connect("exec bulla meta"), d.connect("exec "+ledger)
	pay.signal(syscall.SIGSTOP)
	meta.signal(syscall.SIGKILL)
	assert.Contains(t, books.call("record_income", `{"charge_id":"ch_0","amount":12.5}`), "Booked $12.50")
	pay.signal(syscall.SIGCONT)
	pay.call("get_charge", `{"id":"ch_1"}`)
	mends(books)

	books.signal(syscall.SIGKILL)
	assert.Contains(t, pay.call("get_charge", `{"id":"ch_1"}`), "4599")
	mends(d.connect("exec " + ledger))
}

func TestRunEndsAsItsServerDoes(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for script, want := range map[string]string{
		"exit 7":                  "exit status 7",
		"kill -TERM $$":           "signal: terminated",
		"kill -KILL $$":           "signal: killed",
		"cat >/dev/null; exit 3":  "exit status 3",
		"sleep 600 & cat; exit 0": "exit status 0",
		"echo up; exec sleep 600": "signal: interrupt",
		"echo bad >&2; exit 1":    "exit status 1",
	} {
		e := d.start(`exec bulla run --name s -- sh -c '` + script + `' 2>>stderr`)
		if strings.HasPrefix(script, "echo up") {
			_, _ = e.out.ReadString('\n')
			e.signal(syscall.SIGINT)
		}
		assert.Equal(t, want, e.close(), script)
	}
	assert.Equal(t, "bad\n", readText(t, d.home, "stderr"))
}

// The official client checks each result against the tool's outputSchema, which this server closes.
func TestRunsNoteFitsAClosedOutputSchema(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.env = append(w.env, "BULLA_RUNTIME_DIR="+newDesk(t).runtime, "BULLA_GROUP=test")
	c := w.connect(t, "", "bulla", "run", "--name", "files", "--mode", "auto", "--", "../node_modules/.bin/mcp-server-filesystem", ".")
	assert.Contains(t, c.tools(), "read_text_file")
	r := c.call("read_text_file", object{"path": "file://" + filepath.Join(w.shop, "src", "tax.py")})
	assert.Equal(t, "RATE = 7\n", r.Structured.Content)
	assert.NotEmpty(t, r.Structured.Note)
}
