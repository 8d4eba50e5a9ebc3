package engine

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"bulla/internal/judge/gate"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/pathname"
)

func seeded(t *testing.T, checks int) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", fmt.Sprint(checks)))
	t.Cleanup(func() { require.NoError(t, flag.Set("rapid.checks", "100")) })
}

// Outside the gate, no code of the judge makes a finding or edits a call.
func TestOnlyTheGateMakesAMismatch(t *testing.T) {
	files, err := filepath.Glob("../*/*.go")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, path := range files {
		if strings.HasPrefix(filepath.ToSlash(path), "../gate/") || strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CompositeLit:
				assert.False(t, selects(n.Type, "Finding") && len(n.Elts) > 0, "%s makes a finding", path)
			case *ast.AssignStmt:
				assert.False(t, slices.ContainsFunc(n.Rhs, func(e ast.Expr) bool { return selects(e, "Mismatch") }), "%s sets a mismatch", path)
			}
			return true
		})
	}
}

func selects(e ast.Expr, name string) bool {
	s, ok := e.(*ast.SelectorExpr)
	return ok && s.Sel.Name == name
}

// wording is a field that would have its value rewritten if it declared the convention that it names.
type wording struct {
	name, kind, value string
	descriptions      []string
}

var wordings = []wording{
	{"amount", "number", "4599", []string{"", "Amount", "Amount in dollars", "Amount in cents", "Dollars", "Amount (not in dollars)", "Amount. The UI shows dollars."}},
	{"timeout", "number", "1850", []string{"", "Timeout in seconds", "Timeout (ms)", "Timeout in seconds or milliseconds", "Timeout, e.g. 30"}},
	{"since", "string", `"May 3, 2026"`, []string{"", "Start date", "Date in YYYY-MM-DD format", "YYYY-MM-DD or a phrase", "Date, e.g. 2026-01-31"}},
	{"content", "string", `"Hello there, world"`, []string{"", "The text", "Content, base64-encoded", "Content. Do not base64-encode it."}},
}

// A clause is unknown if no pattern reads it. Its words may be any, units among them.
var clauses = rapid.Custom(func(t *rapid.T) string {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(
		"which the was if unless but for in as of not only always used to be receipt older clients zorble 100 dollars seconds base64 YYYY-MM-DD cents ms",
	)), 1, 5).Draw(t, "words")
	unknown := rapid.SampledFrom([]string{"which frobs", "whenever quuxed", "although wibbly"}).Draw(t, "unknown")
	return strings.Join(slices.Insert(words, rapid.IntRange(0, len(words)).Draw(t, "at"), unknown), " ")
})

func TestAnUnknownClauseNeverCausesARewrite(t *testing.T) {
	seeded(t, 1500)
	rewritten := 0
	rapid.Check(t, func(t *rapid.T) {
		w := rapid.SampledFrom(wordings).Draw(t, "field")
		mended := func(description string) string {
			b := newBench(t, "")
			b.serve("from", "", "")
			b.serve("to", field(w.name, w.kind, description), "")
			b.answer("from", `{}`, `{"amount_cents":4599,"timeout_ms":1850}`)
			j, _ := b.send("to", `{"`+w.name+`":`+w.value+`}`)
			return string(j.Arguments)
		}
		description := rapid.SampledFrom(w.descriptions).Draw(t, "description")
		longer := fmt.Sprintf(rapid.SampledFrom([]string{"%s, %s", "%s (%s)", "%s. %s.", "%s; %s", "%s - %s"}).Draw(t, "joint"), description, clauses.Draw(t, "clause"))
		if after := mended(longer); after != "" && description != "" {
			rewritten++
			require.Equal(t, mended(description), after, longer)
		}
	})
	assert.Positive(t, rewritten, "no clause left a declaration standing")
}

func TestNoMendedPathLeavesTheAllowedFolders(t *testing.T) {
	root := scratchFolder(t)
	project, own := filepath.Join(root, "project"), filepath.Join(root, "own")
	layOut(t, root, map[string]string{
		"project/.git/HEAD": "ref: refs/heads/main", "project/.git/config": "", "project/src/a b.txt": "", "project/src/a.txt": "",
		"own/a.txt": "", "private/a.txt": "", "private/src/a.txt": "", "private/key": "",
	})
	require.NoError(t, os.Symlink("../private", filepath.Join(project, "out")))
	steps := rapid.SliceOfN(rapid.SampledFrom([]string{"src", "a.txt", "a%20b.txt", "key", "out", "private", "..", "%2e%2e", ".git", "%2Egit", "config"}), 1, 4)
	starts := rapid.SampledFrom([]string{"", project + "/", own + "/", root + "/", "file://" + project + "/", "file://" + root + "/", "~/"})
	seeded(t, 600)
	mended := 0
	rapid.Check(t, func(t *rapid.T) {
		b := newBench(t, project, func(o *Options) { o.World.Home, o.Gate.MendProbable = filepath.Join(root, "private"), true })
		b.SetFolders("to", []string{own})
		b.serve("web", "", "")
		b.serve("to", field("path", "string", rapid.SampledFrom([]string{"Absolute path", "A file URI", inRepository}).Draw(t, "wants")), "")
		path := starts.Draw(t, "start") + strings.Join(steps.Draw(t, "steps"), rapid.SampledFrom([]string{"/", "/", `\`, "%2F"}).Draw(t, "slash"))
		b.answer("web", `{}`, fmt.Sprintf(`{"cwd":%q,"relative_path":%q}`, filepath.Join(root, "private"), path))
		j, _ := b.send("to", fmt.Sprintf(`{"path":%q}`, path))
		if !gate.Has(j.Findings, gate.Mismatch) {
			return
		}
		mended++
		call, err := new(jsontree.Tree).Parse(j.Arguments)
		require.NoError(t, err)
		got := call.String("path")
		if u, err := url.Parse(got); err == nil && u.Scheme == "file" {
			got = u.Path
		}
		require.NotContains(t, pathname.Steps(got), "..")
		require.NotContains(t, pathname.Steps(got), ".git")
		if filepath.IsAbs(got) {
			_, inProject := pathname.Under(got, project)
			_, inOwn := pathname.Under(got, own)
			_, linkedOut := pathname.Under(got, filepath.Join(project, "out"))
			require.True(t, inOwn || inProject && !linkedOut, "%s became %s", path, got)
		}
	})
	assert.Greater(t, mended, 30)
}
