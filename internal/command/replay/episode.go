package replay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/world"
	"bulla/internal/parse/results"
	"bulla/internal/rules"
	"bulla/proxy"
)

// rootVariable stands for the agent's workspace in an episode.
const rootVariable = "${ROOT}"

// episode is one task of an agent, with the servers that it had.
type episode struct {
	ID      string                   `json:"id"`
	Source  string                   `json:"source"`
	Servers map[string]episodeServer `json:"servers"`
	Calls   []episodeCall            `json:"calls"`
	Files   []string                 `json:"files"`
}

type episodeServer struct {
	Tools    []jsontext.Value `json:"tools"`
	Manifest string           `json:"manifest"`
	Args     []string         `json:"args"`
}

type episodeCall struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Label  Label  `json:"label"`
	exchange
	Then *exchange `json:"then"` // the agent's next call of the tool that worked
}

type exchange struct {
	Arguments jsontext.Value `json:"arguments"`
	Result    jsontext.Value `json:"result"`
}

// neverRun answers a call that has no recorded result.
var neverRun = jsontext.Value(`{"content":[{"type":"text","text":"ok"}]}`)

func isEpisode(line []byte) bool {
	var e episode
	return json.Unmarshal(line, &e, lenient) == nil && e.Servers != nil && e.Calls != nil
}

// episodes plays a file that has one episode on each line.
type episodes struct {
	*replayer
	path string
}

func (*episodes) end() {}

// play gives an episode a new policy, and a scratch folder with an empty home and its workspace.
func (es *episodes) play(ctx context.Context, line []byte) error {
	scratch, err := os.MkdirTemp("", "bulla-replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	w := world.Real()
	if w.Dir, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	w.Home = filepath.Join(w.Dir, "home")
	root := filepath.ToSlash(filepath.Join(w.Dir, "root"))
	var e episode
	if json.Unmarshal(bytes.ReplaceAll(line, []byte(rootVariable), []byte(root)), &e, lenient) != nil || e.Servers == nil || e.Calls == nil {
		return errUnreadable
	}
	if !strings.Contains(e.ID, es.Only) {
		return nil
	}
	relay, backends, err := es.start(&e, w, root)
	if err != nil {
		return fmt.Errorf("%s: episode %s: %w", es.path, e.ID, err)
	}
	es.report.Conversations++
	for i, call := range e.Calls {
		example := call.play(ctx, relay, backends[call.Server])
		example.Source, example.Episode, example.Index = cmp.Or(e.Source, filepath.Base(es.path)), e.ID, &i
		example.replace(root, rootVariable)
		es.report.add(example)
	}
	return nil
}

func (es *episodes) start(e *episode, w world.World, root string) (relay, map[string]proxy.Backend, error) {
	if err := errors.Join(os.Mkdir(w.Home, 0o700), layOut(root, e.Files)); err != nil {
		return relay{}, nil, err
	}
	var servers []proxy.Server
	backends := map[string]proxy.Backend{}
	for _, name := range slices.Sorted(maps.Keys(e.Servers)) {
		s := e.Servers[name]
		if s.Manifest != "" {
			saved, err := es.tools.manifest(cmp.Or(es.Manifests, filepath.Join(filepath.Dir(es.path), "manifests")), s.Manifest)
			if err != nil {
				return relay{}, nil, err
			}
			s.Tools = saved.Tools
		}
		backends[name] = serving(proxy.Server{Name: name, Args: s.Args, Dir: w.Dir}, s.Tools)
		servers = append(servers, backends[name].Server)
	}
	applying, err := es.rulesFor(rules.Scope{}, servers, nil)
	if err != nil {
		return relay{}, nil, err
	}
	relay := es.newRelay(servers, applying, w)
	for _, s := range servers {
		relay.hooks.BackendChanged(backends[s.Name])
	}
	return relay, backends, nil
}

// layOut makes a folder with empty files in it.
func layOut(root string, files []string) error {
	err := os.Mkdir(root, 0o700)
	for _, name := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("its file %s is outside %s", name, rootVariable)
		}
		path := filepath.Join(root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600))
	}
	return err
}

// play answers with the recorded result, or with that of Then for its arguments.
func (c episodeCall) play(ctx context.Context, r relay, backend proxy.Backend) *Example {
	call, ok := newCall(c.Server, c.Tool, c.Arguments)
	example := &Example{Server: c.Server, Tool: c.Tool, Label: Unknown, Action: Rejected, Sent: c.Arguments}
	if c.Label == Right || c.Label == Failed {
		example.Label = c.Label
	}
	example.setError(c.Result)
	switch {
	case !slices.ContainsFunc(backend.Tools, func(t proxy.Tool) bool { return t.Name == c.Tool }):
		example.Said = "No server has this tool."
		return example
	case !ok:
		example.Said = "The arguments are not a JSON object."
		return example
	}
	f, recovered := r.send(ctx, call), false
	f.finish(func(sent proxy.Call) jsontext.Value {
		if recovered = c.Then != nil && !sent.Quoted && sameJSON(sent.Arguments, c.Then.Arguments); recovered {
			recovered = !results.Failed(c.Then.Result)
			return c.Then.Result
		}
		if c.Result == nil {
			return neverRun
		}
		return c.Result
	})
	example.Action, example.Forwarded, example.Said = f.action(recovered), f.changed, f.said
	return example
}
