package audit

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
	"bulla/manifests"
	"bulla/session"
)

// published returns the servers of a folder of shared manifests, by name.
func published(t testing.TB, folder string) map[string]Server {
	servers, err := Open(testenv.Shared(t, "manifests", folder))
	require.NoError(t, err)
	byName := map[string]Server{}
	for _, s := range servers.Found {
		byName[s.Server] = s
	}
	return byName
}

func TestPaperFilesystemAndGitHub(t *testing.T) {
	all := published(t, "paper")
	r := Run(together(all["filesystem"], all["github"]), load(t, "paper"), nil, 0)
	assert.Equal(t, []int{22, 116, 22}, []int{r.Fee.Fee, r.Fee.BlindSpots, len(r.DisclosureSet)})
	assert.Equal(t, map[string]int{"path_convention": 13, "id_offset": 6, "state_filter": 2, "sort_direction": 1}, r.ByDimension)
	grouped := 0
	for _, g := range r.BlindSpots {
		grouped += g.BlindSpots
	}
	assert.Equal(t, 116, grouped)
}

type annotatedPair struct {
	Servers  [2]string `json:"servers"`
	Fee      int       `json:"fee"`
	Homonyms []struct {
		Field string `json:"field"`
		From  string `json:"from_tool"`
		To    string `json:"to_tool"`
	} `json:"homonyms"`
}

func annotatedPairs(t *testing.T) (pairs []annotatedPair) {
	lines, err := os.ReadFile(testenv.Shared(t, "manifests", "paper-pairs.jsonl"))
	require.NoError(t, err)
	for line := range bytes.Lines(lines) {
		var pair annotatedPair
		require.NoError(t, json.Unmarshal(line, &pair))
		pairs = append(pairs, pair)
	}
	require.Len(t, pairs, 20)
	return pairs
}

// The manual explains the pairs that differ.
func TestPaperFees(t *testing.T) {
	all, pack := published(t, "paper"), load(t, "paper")
	var differ []string
	for _, pair := range annotatedPairs(t) {
		if r := Run(together(all[pair.Servers[0]], all[pair.Servers[1]]), pack, nil, 0); r.Fee.Fee != pair.Fee {
			differ = append(differ, fmt.Sprint(pair.Servers, r.Fee.Fee, pair.Fee))
		}
	}
	assert.Equal(t, []string{"[mcp-mongo-server mcp-xmind] 5 2", "[mcp-pinecone mcp-xmind] 5 2"}, differ)
}

func TestPaperHomonymsAreFoundAndNoOthers(t *testing.T) {
	all := published(t, "paper")
	for _, pack := range []*manifests.Pack{load(t), load(t, "paper")} {
		missed := 0
		for _, pair := range annotatedPairs(t) {
			want, got := map[string]bool{}, map[string]bool{}
			for _, h := range pair.Homonyms {
				want[h.Field+" "+h.From], want[h.Field+" "+h.To] = true, true
				missed++
			}
			for _, h := range Run(together(all[pair.Servers[0]], all[pair.Servers[1]]), pack, nil, 0).Homonyms {
				for _, use := range h.Uses {
					got[h.Field+" "+use.Tool] = true
				}
			}
			assert.Equal(t, want, got, pair.Servers)
		}
		assert.Equal(t, 9, missed)
	}
}

func TestPaperEcology(t *testing.T) {
	all, pack := published(t, "ecology"), load(t, "paper")
	names, fees := slices.Sorted(maps.Keys(all)), map[string]int{}
	require.Len(t, names, 6)
	for i, a := range names {
		for _, b := range names[i+1:] {
			if fee := Run(together(all[a], all[b]), pack, nil, 0).Fee.Fee; fee > 0 {
				fees[a+" "+b] = fee
			}
		}
	}
	assert.Equal(t, map[string]int{"data_loader file_reader": 1, "data_loader event_logger": 1}, fees)
}

// shuffleKeys reorders the members of every object.
func shuffleKeys(t *testing.T, random *rand.Rand, v jsontext.Value) jsontext.Value {
	var parts []string
	switch v.Kind() {
	case '[':
		var items []jsontext.Value
		require.NoError(t, json.Unmarshal(v, &items))
		for _, item := range items {
			parts = append(parts, string(shuffleKeys(t, random, item)))
		}
		return jsontext.Value("[" + strings.Join(parts, ",") + "]")
	case '{':
		var members map[string]jsontext.Value
		require.NoError(t, json.Unmarshal(v, &members))
		for _, key := range slices.Sorted(maps.Keys(members)) {
			quoted, _ := jsontext.AppendQuote(nil, key)
			parts = append(parts, string(quoted)+":"+string(shuffleKeys(t, random, members[key])))
		}
		shuffle(random, parts)
		return jsontext.Value("{" + strings.Join(parts, ",") + "}")
	}
	return v
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

func TestNoResultDependsOnTheOrderOfServersToolsOrKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, folder := range []string{"paper", "live", "ecology"} {
		servers, err := Open(testenv.Shared(t, "manifests", folder))
		require.NoError(t, err)
		shuffled := together(slices.Clone(servers.Found)...)
		shuffle(random, shuffled.Found)
		for i := range shuffled.Found {
			tools := slices.Clone(shuffled.Found[i].Tools)
			for j := range tools {
				tools[j] = shuffleKeys(t, random, tools[j])
			}
			shuffle(random, tools)
			shuffled.Found[i].Tools = tools
		}
		for _, pack := range []*manifests.Pack{load(t), load(t, "paper")} {
			want, got := strings.Split(asJSON(t, Run(servers, pack, nil, 5)), "\n"), strings.Split(asJSON(t, Run(shuffled, pack, nil, 5)), "\n")
			for i := range min(len(want), len(got)) {
				if want[i] != got[i] {
					require.Equal(t, want[max(i-12, 0):i+1], got[max(i-12, 0):i+1], folder)
				}
			}
		}
	}
}

// Each server is classified once, and then every pair is composed.
func BenchmarkAllPairsOfThePaper(b *testing.B) {
	servers, pack := published(b, "paper"), load(b, "paper")
	for b.Loop() {
		var all []*manifests.Manifest
		for _, s := range servers {
			all = append(all, pack.Classify(s.Listing, nil))
		}
		pairs := 0
		for i, first := range all {
			for _, second := range all[:i] {
				c := session.NewComposition()
				c.Set(first)
				c.Set(second)
				c.Fee()
				pairs++
			}
		}
		b.ReportMetric(float64(pairs), "pairs")
	}
}

// busyServers returns servers of 50 tools, each with fields on four dimensions.
func busyServers(tools int) *Servers {
	all := together()
	for i := range tools / 50 {
		own := []string{dollars, cents, silent}[i%3] + `,"path":{"type":"string"},"page":{"type":"integer"},` +
			`"since":{"type":"string","format":"date-time"},"note":{"type":"string","description":"Anything else"}`
		all.Found = append(all.Found, server(fmt.Sprint("s", i), slices.Repeat([]string{own}, 50)...))
	}
	return all
}

func BenchmarkJoin50ToolsTo5000(b *testing.B) {
	pack, servers := load(b), busyServers(5050).Found
	live := session.New(pack, nil)
	for _, s := range servers[1:] {
		live.Join(s.Listing)
	}
	joining := pack.Classify(servers[0].Listing, nil)
	for b.Loop() {
		live.Set(joining)
		live.Remove(joining.Server)
	}
}

// From definitions to the JSON report.
func BenchmarkAudit(b *testing.B) {
	for _, tools := range []int{500, 5000} {
		b.Run(fmt.Sprint(tools, " tools"), func(b *testing.B) {
			pack, servers := load(b), busyServers(tools)
			b.ReportAllocs()
			for b.Loop() {
				asJSON(b, Run(servers, pack, nil, 8))
			}
		})
	}
}
