package engine

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/gate"
	"bulla/internal/judge/world"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

var loadPack = sync.OnceValues(func() (*manifests.Pack, error) { return manifests.Load() })

// bench is an engine with its servers.
type bench struct {
	*Engine
	t       require.TestingT
	servers map[string]*manifests.Manifest
}

// newBench judges in auto, on the real disk, with a project but no home.
func newBench(t require.TestingT, project string, change ...func(*Options)) bench {
	b := bench{t: t, servers: map[string]*manifests.Manifest{}}
	opts := Options{World: world.Real(), Mode: Auto, Tool: func(server, name string) *extract.Tool { return b.servers[server].Tool(name).Reader() }}
	opts.World.Dir, opts.World.Home = project, ""
	for _, f := range change {
		f(&opts)
	}
	b.Engine = New(opts)
	return b
}

func (b bench) classify(l manifests.Listing) *manifests.Manifest {
	p, err := loadPack()
	require.NoError(b.t, err)
	return p.Classify(l, nil)
}

// serve adds a server whose one tool "t" has these properties.
func (b bench) serve(server, takes, gives string) {
	b.serveTool(server, `{"name":"t","inputSchema":{"properties":{`+takes+`}},"outputSchema":{"properties":{`+gives+`}}}`)
}

func (b bench) serveTool(server, definition string) {
	b.servers[server] = b.classify(manifests.Listing{Server: server, Tools: []jsontext.Value{jsontext.Value(definition)}})
}

func (b bench) answer(server, arguments, structured string) {
	b.Record(Call{server, "t", []byte(arguments)}, []byte(`{"content":[],"structuredContent":`+structured+`}`))
}

// answered gives the engine a result as the proxy does.
func (b bench) answered(call Call, result []byte) (learned []Learned) {
	if b.Awaits(call) {
		learned = b.ReadBack(call, result)
	}
	b.Record(call, result)
	return learned
}

func (b bench) verdict(call Call) gate.Judgement {
	j, err := b.Judge(context.Background(), call)
	require.NoError(b.t, err)
	return j
}

// send judges a call to "t", and decides on it.
func (b bench) send(server, arguments string) (gate.Judgement, Decision) {
	call := Call{server, "t", []byte(arguments)}
	j := b.verdict(call)
	return j, b.Decide(call, j)
}

func (b bench) action(server, arguments string) Action {
	_, d := b.send(server, arguments)
	return d.Action
}

func field(name, kind, description string) string {
	quoted, _ := jsontree.Quote(description)
	return `"` + name + `":{"type":"` + kind + `","description":` + quoted + `}`
}

func scratchFolder(t testing.TB) string {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return folder
}

func layOut(t testing.TB, root string, files map[string]string) {
	for name, content := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
}
