package install

// Uninstall plans to take bulla run out of the files. Of opts it heeds Files and Shared.
func Uninstall(opts Options) (*Change, error) {
	c, err := open(opts)
	if err != nil {
		return nil, err
	}
	c.uninstall = true
	for _, f := range c.files {
		f.shared = f.shared || f.record.text != nil // what install wrote is taken out, even if git tracks it now
	}
	c.dropOverrides(func(*file, string) bool { return true })
	for _, f := range c.chosen() {
		c.takeOut(f)
	}
	c.settleMeta()
	c.plan()
	return c, nil
}

func (c *Change) takeOut(f *file) {
	if isWrapped(f.Outline) {
		f.note("bulla wrap has changed this file. bulla unwrap undoes that.")
	}
	for _, l := range f.Lists {
		for _, e := range l.Entries {
			if !isRun(e) || isOverride(l, e) && c.sourceOf(e) != nil && f.writable() {
				continue
			}
			r := &row{name: e.Name, list: l, entry: e, state: putBack, reason: whyKept(e)}
			if f.askGit(); !f.writable() {
				r.reason = f.tracked + "; bulla uninstall --shared changes it all the same"
			}
			switch {
			case r.reason != "":
				r.state = stays
			case isMeta(e):
				r.state, r.reason = removed, metaReason
			case isOverride(l, e):
				r.state, r.reason = removed, "an override"
			}
			if f.rows = append(f.rows, r); r.state != stays {
				f.restore(e)
			}
		}
	}
}
