package group

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/proxy"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const patience = 30 * time.Second

var (
	testTiming = timing{moment: patience, pause: 10 * time.Millisecond, check: 10 * time.Millisecond}
	pack       = sync.OnceValue(func() *manifests.Pack {
		p, _ := manifests.Load()
		return p
	})
	tools = map[string]string{
		"pay": `{"name":"t","inputSchema":{"type":"object"},
			"outputSchema":{"type":"object","properties":{"amount":{"type":"integer","description":"Amount in cents"}}}}`,
		"books": `{"name":"t","inputSchema":{"type":"object","properties":{"amount":{"type":"number","description":"Amount in dollars"}}}}`,
	}
)

// scratch gives the test folders of its own. A socket's path must be short, which t.TempDir's is not.
func scratch(t *testing.T) (root string) {
	testenv.Home(t)
	folder, err := os.MkdirTemp("", "g")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	t.Setenv("BULLA_RUNTIME_DIR", folder)
	return rootFolder()
}

func start(t *testing.T, group, name string) *Member {
	b := proxy.Backend{Server: proxy.Server{Name: name}, State: proxy.Ready, Tools: []proxy.Tool{{Name: "t", Definition: []byte(tools[name])}}}
	opts := metatools.Options{Pack: pack, Mode: metatools.Auto}
	if name != "bulla" {
		opts.Servers = []proxy.Server{b.Server}
	}
	m := join(metatools.New(opts), Options{Name: name, Meta: name == "bulla", Mode: "auto", Version: "1"}, newIdentity(group, ""), testTiming)
	if name != "bulla" {
		m.BackendChanged(b)
	}
	t.Cleanup(m.Leave)
	return m
}

// charge has a member's server return an amount in cents, with so many bytes beside it.
func charge(m *Member, cents, padding int) {
	result := fmt.Appendf(nil, `{"content":[],"structuredContent":{"amount":%d},"_meta":{"a":"%s"}}`, cents, strings.Repeat("x", padding))
	m.Answering(proxy.Call{Server: "pay", Tool: "t", Arguments: []byte(`{}`)}, proxy.Outcome{Result: result})
}

// book returns what a member makes of a call with an amount: its new arguments, or "".
func book(m *Member, amount int) string {
	return string(m.BeforeCall(proxy.Call{Server: "books", Tool: "t", Arguments: fmt.Appendf(nil, `{"amount":%d}`, amount)}).Arguments)
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, patience, time.Millisecond)
}

func hasSpare(m *Member) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range m.peers {
		if p.spare.bytes > 0 {
			return true
		}
	}
	return false
}

func TestAMissingRuntimeFolderIsMade(t *testing.T) {
	t.Setenv("BULLA_RUNTIME_DIR", filepath.Join(filepath.Dir(scratch(t)), "new"))
	pay, books := start(t, "a", "pay"), start(t, "a", "books")
	charge(pay, 4599, 0)
	assert.Equal(t, `{"amount":45.99}`, book(books, 4599))
}

func TestEachResultIsKnownAtOnce(t *testing.T) {
	root := scratch(t)
	pay, books, stranger := start(t, "a", "pay"), start(t, "a", "books"), start(t, "b", "books")
	for i := range 100 {
		cents := 104599 + 1300*i
		charge(pay, cents, []int{0, 0, maxSpare / 3, 2 * maxSpare}[i%4])
		require.Equal(t, fmt.Sprintf(`{"amount":%d.99}`, cents/100), book(books, cents))
	}
	assert.Empty(t, book(stranger, 104599))
	charge(pay, 4599, 0)
	assert.Equal(t, `{"amount":45.99}`, book(start(t, "a", "books"), 4599), "a member that comes late is told too")

	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		assert.True(t, err == nil && isPrivate(info), path)
		assert.True(t, !info.Mode().IsRegular() || entry.Name() == "board1", path)
		return nil
	}))
}

func TestResultsOutliveTheirMemberAndNoFileDoes(t *testing.T) {
	root := scratch(t)
	pay, books := start(t, "a", "pay"), start(t, "a", "books")
	charge(pay, 4599, 0)
	eventually(t, func() bool { return hasSpare(books) })
	pay.Leave()
	assert.Equal(t, `{"amount":45.99}`, book(books, 4599))
	assert.Contains(t, string(books.CallLocal("bulla__fee", nil)), errDeparted.Error())

	pay = start(t, "a", "pay")
	charge(pay, 1234, 0)
	assert.Equal(t, `{"amount":12.34}`, book(books, 1234))
	assert.NotContains(t, string(books.CallLocal("bulla__fee", nil)), errDeparted.Error())
	pay.Leave()
	books.Leave()
	assert.Empty(t, groupFolders(root))
}

func TestSharingComesBackAfterTheFolderIsRemoved(t *testing.T) {
	root := scratch(t)
	pay, books := start(t, "a", "pay"), start(t, "a", "books")
	require.NoError(t, os.Rename(root, root+"-old"))
	eventually(t, func() bool { return len(addresses(filepath.Join(root, pay.group.key))) == 2 })
	charge(pay, 4599, 2*maxSpare)
	eventually(t, func() bool { return book(books, 4599) == `{"amount":45.99}` })
}

// impostor takes a seat, claims to have news, and answers each request with this text, or never.
func impostor(t *testing.T, group, answer string) {
	s, err := takeSeat(newIdentity(group, ""), "77-x")
	require.NoError(t, err)
	s.mark(1)
	t.Cleanup(s.vacate)
	if answer == "" {
		return
	}
	go func() {
		for conn, err := s.listener.Accept(); err == nil; conn, err = s.listener.Accept() {
			_, _ = receive(conn)
			_, _ = conn.Write([]byte(answer))
			conn.Close()
		}
	}()
}

func TestAMemberThatMisbehavesStopsNobody(t *testing.T) {
	for answer, listed := range map[string]Info{
		"":         {PID: 77, Silent: true},
		"not JSON": {PID: 77, Silent: true},
		`{"v":2,"member":{"pid":78,"version":"9"},"news":[]}`: {PID: 78, Version: "9", Foreign: true},
	} {
		t.Run(answer, func(t *testing.T) {
			scratch(t)
			impostor(t, "a", answer)
			pay, books := start(t, "a", "pay"), start(t, "a", "books")
			books.timing.moment = time.Millisecond
			book(books, 1)
			books.timing.moment = time.Hour // It is not waited for again.
			charge(pay, 4599, 0)
			eventually(t, func() bool { return book(books, 4599) == `{"amount":45.99}` })

			groups, err := List(t.Context())
			require.NoError(t, err)
			require.Len(t, groups, 1)
			assert.Contains(t, groups[0].Members, listed)
		})
	}
}

func TestAMemberThatWakesIsWaitedForAgain(t *testing.T) {
	scratch(t)
	pay, books := start(t, "a", "pay"), start(t, "a", "books")
	pay.mu.Lock()
	books.timing.moment = time.Millisecond
	book(books, 1)
	books.timing.moment = patience
	pay.mu.Unlock()
	charge(pay, 4599, 2*maxSpare)
	assert.Equal(t, `{"amount":45.99}`, book(books, 4599))
}

func TestMemoryIsBounded(t *testing.T) {
	scratch(t)
	pay, books := start(t, "a", "pay"), start(t, "a", "books")
	for i := range 40 {
		charge(pay, i, []int{maxSpare / 2, 1 << 20}[i%2])
		awaitAll(pay.sendToAll(), time.Now().Add(patience))
	}
	pay.Leave()
	assert.LessOrEqual(t, pay.journal.results.bytes, maxBytes)
	books.mu.Lock()
	defer books.mu.Unlock()
	assert.InDelta(t, maxSpare/2, books.peers[pay.id].spare.bytes, 1000)
}

func TestTheMetaToolsSpeakForTheGroup(t *testing.T) {
	scratch(t)
	meta, pay, books := start(t, "a", "bulla"), start(t, "a", "pay"), start(t, "a", "books")
	charge(pay, 4599, 0)
	assert.Contains(t, string(meta.CallLocal("bulla__fee", nil)), `"fee":1`)
	for _, names := range []string{`"server":"books","tool":"t"`, `"tool":"mcp__books__t"`} {
		assert.Contains(t, string(meta.CallLocal("bulla__should_proceed", []byte(`{`+names+`,"arguments":{"amount":4599}}`))), `"bridged_arguments":{"amount":45.99}`)
	}
	assert.Contains(t, string(books.Verdicts()), "45.99", "the member that has the server judged it")

	book(books, 4599)
	assert.JSONEq(t, string(books.Policy.CallLocal("bulla__why", nil)), string(meta.CallLocal("bulla__why", nil)))
	pay.BeforeCall(proxy.Call{Server: "pay", Tool: "t", Arguments: []byte(`{}`)})
	assert.Regexp(t, `"server":"pay".*"last_not_safe":\{"server":"books"`, string(meta.CallLocal("bulla__why", nil)))
}

func TestList(t *testing.T) {
	scratch(t)
	groups, err := List(t.Context())
	require.NoError(t, err)
	assert.Empty(t, groups)

	start(t, "b", "pay")
	start(t, "a", "pay")
	start(t, "a", "bulla")
	killed, err := takeSeat(newIdentity("c", ""), "77-x")
	require.NoError(t, err)
	killed.listener.(*net.UnixListener).SetUnlinkOnClose(false)
	killed.listener.Close()
	groups, err = List(t.Context())
	require.NoError(t, err)
	info := func(group, name string, tools int) Info {
		return Info{Group: group, Name: name, Meta: tools == 0, PID: os.Getpid(), Mode: "auto", Version: "1", Tools: tools}
	}
	assert.Equal(t, []Group{{"a", []Info{info("a", "bulla", 0), info("a", "pay", 1)}}, {"b", []Info{info("b", "pay", 1)}}}, groups)

	start(t, "d", "pay")
	eventually(t, func() bool { return len(groupFolders(rootFolder())) == 3 })
}

func TestAFolderThatOthersCanOpenIsNotUsed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("folders have no modes")
	}
	for name, prepare := range map[string]func(root string) error{
		"open": func(root string) error { return errors.Join(os.Mkdir(root, 0o700), os.Chmod(root, 0o755)) },
		"link": func(root string) error { return errors.Join(os.Mkdir(root+"2", 0o700), os.Symlink(root+"2", root)) },
	} {
		t.Run(name, func(t *testing.T) {
			root := scratch(t)
			require.NoError(t, prepare(root))
			var log strings.Builder
			join(metatools.New(metatools.Options{Pack: pack}), Options{Log: zerolog.New(&log)}, newIdentity("a", ""), testTiming).Leave()
			assert.Contains(t, log.String(), "only this user can open")
			assert.Empty(t, book(start(t, "a", "books"), 4599))
			assert.Empty(t, groupFolders(root))
			_, err := List(t.Context())
			assert.Error(t, err)
		})
	}
}

func TestTheClientIsTheFirstProcessThatIsNoWrapper(t *testing.T) {
	table := map[int]process{
		9: {pid: 9, parent: 8, wrapper: true}, 8: {pid: 8, parent: 7, wrapper: true}, 7: {pid: 7, parent: 6},
		6: {pid: 6, parent: 5, wrapper: true},
	}
	for parent, client := range map[int]int{9: 7, 7: 7, 6: 6, 4: 4} {
		found := findClient(parent, func(pid int) (process, bool) { return table[pid], table[pid].pid != 0 })
		assert.Equal(t, client, found.pid)
	}
	assert.NotEqual(t, newIdentity("pid 7", "100").key, newIdentity("pid 7", "200").key, "a later process with the same id")
	assert.True(t, isWrapper("CMD.EXE"))
}
