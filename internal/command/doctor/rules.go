package doctor

import (
	"slices"

	"bulla/internal/client/config"
	"bulla/internal/rules"
	"bulla/manifests"
	"bulla/metatools"
	"bulla/proxy"
)

// checkRules finds the rules that would stop the proxy, and those that would do nothing.
func (r *Report) checkRules(cfg *config.Config, packs []string, backends []proxy.Backend) {
	for _, entry := range cfg.Proxies {
		packs = slices.Concat(packs, entry.Packs)
	}
	pack, err := manifests.Load(packs...)
	if err == nil {
		err = rules.AddTo(cfg, rules.ScopeOf(r.path, cfg.Servers), rules.Names(cfg.Servers))
	}
	if err == nil {
		err = cfg.CheckRules(pack.Check)
	}
	if err != nil {
		r.add(finding{status: failed, subject: "rules", text: err.Error(), remedy: "Mend this first. bulla does not start with a fault in a config or a pack, and leaves out the faulty rules of a bulla.yaml."})
		return
	}
	if len(cfg.Rules) == 0 || r.count(failed) > 0 {
		return // a rule may be about a server that did not start
	}
	var all []*manifests.Manifest
	for _, b := range backends {
		all = append(all, pack.Classify(metatools.Listing(b), cfg.Rules))
	}
	for _, i := range rules.Unused(cfg.PlacedRules(), manifests.Unmatched(cfg.Rules, all)) {
		r.add(finding{status: warning, subject: "rules", text: cfg.RulePlace(i) + ": this rule matches no field",
			remedy: "Check its names. A tool is named without its server's prefix."})
	}
}
