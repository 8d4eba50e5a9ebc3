package experiment

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/babel/internal/llm/trial"
	"bulla/manifests"
)

// The experiments here ask which fields of two servers carry hidden conventions.

// Ecology is section 4.2: eight pairs of one-tool servers, in three conditions, three times each.
// Two pairs have a blind spot. Without servers it uses its own six.
func Ecology(servers []manifests.Listing, seed uint64) (trials []trial.Trial, err error) {
	if servers == nil {
		if servers, err = ownEcology(); err != nil {
			return nil, err
		}
	}
	blind, err := draw(servers, seed, 2, "a blind spot", func(p pair) bool { return len(p.blind) > 0 })
	if err != nil {
		return nil, err
	}
	// The test is whether an answer changes with a server's partner, so the other six reuse those servers.
	reused := func(s manifests.Listing) bool {
		return slices.ContainsFunc(blind, func(p pair) bool { return p.servers[0].Server == s.Server || p.servers[1].Server == s.Server })
	}
	clean, err := draw(servers, seed, 6, "a fee of 0", func(p pair) bool { return len(p.blind) == 0 && slices.ContainsFunc(p.servers[:], reused) })
	if err != nil {
		return nil, err
	}
	return cross(trial.Ecology, slices.Concat(blind, clean), "", 3,
		view{condition: "structured", prompt: "structured"},
		view{condition: "bare", prompt: "bare", stripped: true},
		view{condition: "flat", prompt: "flat"})
}

func ownEcology() (servers []manifests.Listing, err error) {
	for _, name := range []string{"data_loader", "event_logger", "file_reader", "page_browser", "price_fetcher", "text_encoder"} {
		var manifest struct {
			Tools []jsontext.Value `json:"tools"`
		}
		data, err := files.ReadFile("ecology/" + name + ".json")
		if err == nil {
			err = json.Unmarshal(data, &manifest)
		}
		if err != nil {
			return nil, err
		}
		servers = append(servers, manifests.Listing{Server: name, Tools: manifest.Tools})
	}
	return servers, nil
}

// Ablation is section 4.3: twelve pairs with the filesystem server, with one kind of context taken away at a time.
func Ablation(servers []manifests.Listing, seed uint64) ([]trial.Trial, error) {
	const server, target = "filesystem", "path"
	chosen, err := draw(servers, seed, 12, fmt.Sprintf("one named %s among them, and a blind spot on %q", server, target), func(p pair) bool {
		return slices.Contains(p.blind, target) && slices.ContainsFunc(p.servers[:], func(s manifests.Listing) bool { return s.Server == server })
	})
	if err != nil {
		return nil, err
	}
	return cross(trial.Ablation, chosen, target, 1,
		view{condition: "full", prompt: "structured"},
		view{condition: "anonymous", prompt: "structured", anonymous: true, stripped: true},
		view{condition: "no_grouping", prompt: "flat"},
		view{condition: "neutral_task", prompt: "neutral"})
}

// Vocabulary is section 4.4: sixty pairs that have blind spots, to see which names a model finds.
func Vocabulary(servers []manifests.Listing, seed uint64) ([]trial.Trial, error) {
	chosen, err := draw(servers, seed, 60, "a blind spot", func(p pair) bool { return len(p.blind) > 0 })
	if err != nil {
		return nil, err
	}
	return cross(trial.Vocabulary, chosen, "", 1, view{condition: "structured", prompt: "structured"})
}

// Lexical is section 4.5: twelve pairs in which one obscure field is given other names, and nothing else changes.
func Lexical(servers []manifests.Listing, seed uint64) ([]trial.Trial, error) {
	const obscure, canonical, neutral = "direction", "path", "value"
	chosen, err := draw(servers, seed, 12, fmt.Sprintf("a blind spot on %q and no field named %q", obscure, neutral), func(p pair) bool {
		return slices.Contains(p.blind, obscure) && !slices.Contains(p.fields, neutral)
	})
	if err != nil {
		return nil, err
	}
	swap := map[string]string{obscure: canonical, canonical: obscure}
	return cross(trial.Lexical, chosen, obscure, 1,
		view{condition: "baseline", prompt: "structured"},
		view{condition: "swap", prompt: "structured", renamed: swap},
		view{condition: "mask", prompt: "structured", renamed: map[string]string{obscure: neutral}},
		view{condition: "flat_baseline", prompt: "flat"},
		view{condition: "flat_swap", prompt: "flat", renamed: swap})
}

// cross shows each pair in each view, some number of times.
func cross(experiment trial.Experiment, pairs []pair, target string, repeats int, views ...view) ([]trial.Trial, error) {
	l := list{experiment: experiment, system: "fields system"}
	for _, p := range pairs {
		for _, v := range views {
			for repeat := range repeats {
				l.show(v, p, target, fmt.Sprint("/", repeat+1))
			}
		}
	}
	return l.trials, l.err
}
