package replay

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/rules"
	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/metatools"
)

const (
	payTools = `{"tools":[{"name":"get.charge","inputSchema":{"type":"object"},
		"outputSchema":{"type":"object","properties":{"amount":{"type":"integer","description":"Amount in cents"}}}}]}`
	booksTools = `{"tools":[
		{"name":"record","inputSchema":{"type":"object","properties":{"amount":{"type":"number","description":"Amount in dollars"}}}},
		{"name":"accrue","inputSchema":{"type":"object","properties":{"amount":{"type":"number","description":"The amount"}}}}]}`
	charge = `[{"type":"text","text":"{\"amount\":4599}"}]`
	booked = `[{"type":"text","text":"booked"}]`
)

// options makes a home folder with the manifests of a shop.
func options(t *testing.T) Options {
	testenv.Home(t)
	testenv.Write(t, "manifests/pay.json", payTools)
	testenv.Write(t, "manifests/my books.json", booksTools)
	pack, err := manifests.Load()
	require.NoError(t, err)
	return Options{Mode: metatools.Auto, Pack: pack, Manifests: "manifests", Timeout: time.Minute}
}

func run(t *testing.T, opts Options, paths ...string) *Report {
	t.Helper()
	report, err := Run(t.Context(), paths, opts)
	require.NoError(t, err)
	return report
}

func claudeLine(minute int, role, block, rest string) string {
	return fmt.Sprintf(`{"type":%q,"cwd":"/work/shop","timestamp":%q,"message":{"role":%[1]q,"content":[%[3]s]}%s}`+"\n",
		role, time.Date(2026, 3, 4, 10, minute, 0, 0, time.UTC).Format(time.RFC3339), block, rest)
}

func use(minute int, id, name, input string) string {
	return claudeLine(minute, "assistant", fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, name, input), "")
}

func answer(minute int, id, content string) string {
	return claudeLine(minute, "user", fmt.Sprintf(`{"type":"tool_result","tool_use_id":%q,"content":%s}`, id, content), "")
}

var (
	getCharge    = use(0, "a", "mcp__pay__get_charge", `{}`) + answer(0, "a", charge)
	recordCents  = use(1, "b", "mcp__my_books__record", `{"amount":4599}`) + answer(1, "b", booked)
	centsCopied  = `{"type":"user","message":{"content":"Book the charge"}}` + "\n" + getCharge + use(0, "x", "Bash", `{}`) + answer(0, "x", `"done"`) + recordCents
	codexOpening = `{"timestamp":"2026-03-04T10:00:00Z","type":"session_meta","payload":{"cwd":"/work/shop"}}` + "\n"
)

func codexLine(payload string, args ...any) string {
	return `{"timestamp":"2026-03-04T10:01:00Z","type":"event_msg","payload":` + fmt.Sprintf(payload, args...) + "}\n"
}

func TestEachFormOfConversation(t *testing.T) {
	opts := options(t)
	function := func(id, server, tool, arguments, _ string) string {
		return codexLine(`{"type":"function_call","call_id":%q,"namespace":"mcp__%s__","name":%q,"arguments":%q}`, id, server, tool, arguments)
	}
	output := func(id, _, _, _, content string) string {
		return codexLine(`{"type":"function_call_output","call_id":%q,"output":%q}`, id, content)
	}
	event := func(id, server, tool, arguments, content string) string {
		return codexLine(`{"type":"mcp_tool_call_end","call_id":%q,"invocation":{"server":%q,"tool":%q,"arguments":%s},"result":{"Ok":{"content":%s}}}`, id, server, tool, arguments, content)
	}
	item := func(id, server, tool, arguments, content string) string {
		return codexLine(`{"type":"item_completed","item":{"type":"McpToolCall","id":%q,"server":%q,"tool":%q,"arguments":%s,"status":"completed","result":{"content":%s}}}`, id, server, tool, arguments, content)
	}
	codex := func(forms ...func(id, server, tool, arguments, content string) string) string {
		var first, second string
		for _, form := range forms {
			first, second = first+form("a", "pay", "get.charge", `{}`, charge), second+form("b", "my books", "record", `{"amount":4599}`, booked)
		}
		return codexOpening + first + second
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, centsCopied)
	require.NoError(t, zipper.Close())
	packer, err := zstd.NewWriter(nil)
	require.NoError(t, err)

	for name, text := range map[string]string{
		"claude":               centsCopied,
		"saved on Windows":     "\ufeff" + strings.ReplaceAll(centsCopied, "\n", "\r\n\r\n"),
		"gzip":                 zipped.String(),
		"through bulla proxy":  strings.ReplaceAll(centsCopied, "mcp__", "mcp__bulla__") + use(2, "c", "mcp__bulla__bulla__fee", `{}`),
		"cut for the model":    use(0, "a", "mcp__pay__get_charge", `{}`) + claudeLine(0, "user", `{"type":"tool_result","tool_use_id":"a","content":"too long"}`, `,"toolUseResult":`+charge) + recordCents,
		"codex function calls": codex(function, output),
		"codex events":         codex(function, event, output),
		"codex items":          codex(item),
		"codex, all, zstd":     string(packer.EncodeAll([]byte(codex(function, event, item, output)), nil)),
	} {
		report := run(t, opts, testenv.Write(t, "one.jsonl", text))
		assert.Equal(t, Counts{Calls: 2, Mended: 1, Changed: 1}, report.Total, name)
		assert.Zero(t, report.Skipped, name)
		require.Len(t, report.Examples, 1, name)
		e := report.Examples[0]
		assert.Equal(t, []any{"my books", "/work/shop", Right, `{"amount":45.99}`}, []any{e.Server, e.Project, e.Label, string(e.Forwarded)}, name)
	}
}

func TestOnlyWhatTheAgentHadJustSeenCounts(t *testing.T) {
	opts := options(t)
	for name, text := range map[string]string{
		"made in parallel": use(0, "a", "mcp__pay__get_charge", `{}`) + use(0, "b", "mcp__my_books__record", `{"amount":4599}`) + answer(0, "a", charge),
		"a day later":      getCharge + use(24*60, "b", "mcp__my_books__record", `{"amount":4599}`),
	} {
		assert.Equal(t, Counts{Calls: 2}, run(t, opts, testenv.Write(t, "one.jsonl", text)).Total, name)
	}
}

func TestOwnConversationsAreFoundAndWhatIsSkippedIsCounted(t *testing.T) {
	opts := options(t)
	_, err := Run(t.Context(), nil, opts)
	require.ErrorContains(t, err, filepath.Join(".claude", "projects"))

	testenv.Write(t, ".claude/projects/-work-shop/1.jsonl", centsCopied+"{\"torn\n"+use(2, "c", "mcp__gone__x", `{}`))
	testenv.Write(t, ".claude/projects/-work-shop/2-resumed.jsonl", centsCopied+use(3, "d", "mcp__pay__dropped", `{}`))
	testenv.Write(t, ".codex/sessions/2026/03/04/rollout.jsonl.gz", "\x1f\x8bbroken")
	opts.Mode = metatools.Advise
	report := run(t, opts)
	assert.Equal(t, Counts{Calls: 2, Held: 1}, report.Total)
	var text strings.Builder
	require.NoError(t, report.WriteText(&text, -1))
	for _, want := range []string{
		"== Held: 1 call", `agent sent   {"amount":4599}`, "45.99", "1 call to the server gone: it has no manifest", "1 call to the server pay: it does not list",
		"rollout.jsonl.gz: unexpected EOF", "1 line that could not be read", "2 calls that a resumed conversation repeats", "would have held 1.",
	} {
		assert.Contains(t, text.String(), want)
	}

	_, err = Run(t.Context(), []string{"manifests/pay.json"}, opts)
	assert.ErrorContains(t, err, "pay.json: no line of it is from a conversation")
}

func TestTheUsersRulesApplyAndNothingIsWritten(t *testing.T) {
	opts := options(t)
	path := testenv.Write(t, "one.jsonl", strings.ReplaceAll(centsCopied, "__record", "__accrue"))
	before, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Equal(t, Counts{Calls: 2, Noted: 1}, run(t, opts, path).Total)
	after, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, after, len(before))

	own, err := rules.UserFile()
	require.NoError(t, err)
	require.NoError(t, rules.Add(own, manifests.Rule{Server: "my books", Argument: "amount", Dimension: "amount_unit", Convention: "dollars"}))
	assert.Equal(t, 1, run(t, opts, path).Total.Mended)

	testenv.Write(t, own, "rules: [")
	report := run(t, opts, path)
	assert.Equal(t, Counts{Calls: 2, Noted: 1}, report.Total)
	assert.Len(t, report.Warnings, 1)
}

func TestToolsComeFromTheProjectsServers(t *testing.T) {
	bulla, opts := testenv.Bulla(t), options(t)
	opts.Manifests = ""
	shop, err := filepath.Abs("shop")
	require.NoError(t, err)
	testenv.Write(t, "shop/.mcp.json", `{"mcpServers": {"pay": {"command": "outranked"}, "books": {"command": "absent-program"}}}`)
	testenv.Write(t, ".claude.json", fmt.Sprintf(`{"projects": {%q: {"enabledMcpjsonServers": ["pay", "books"], "mcpServers": {"pay": {"command": %q, "args": ["demo", "--backend", "payments"]}}}}}`, shop, bulla))
	text := getCharge + use(1, "b", "mcp__books__record", `{}`)
	report := run(t, opts, testenv.Write(t, "one.jsonl", strings.ReplaceAll(text, `"/work/shop"`, fmt.Sprintf("%q", shop))))
	assert.Equal(t, 1, report.Total.Calls)
	require.Len(t, report.Skipped.Servers, 1)
	assert.Contains(t, report.Skipped.Servers[0].Cause, "absent-program")
}
