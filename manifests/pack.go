package manifests

import (
	"embed"

	"bulla/convention"
	"bulla/internal/judge/pack"
)

//go:embed packs
var builtin embed.FS

// Pack is a vocabulary: dimensions, their conventions, the words and patterns that state them,
// and server profiles. It is safe for concurrent use.
type Pack struct {
	vocabulary *pack.Pack
}

// Load returns the default pack with the named ones laid over it. A name is that of a
// built-in pack, or of a file.
func Load(packs ...string) (*Pack, error) {
	vocabulary, err := pack.Load(builtin, packs...)
	if err != nil {
		return nil, err
	}
	return &Pack{vocabulary: vocabulary}, nil
}

// Dimension returns the dimension with this name.
func (p *Pack) Dimension(name string) (*convention.Dimension, error) {
	d, err := p.vocabulary.Find(name)
	if err != nil {
		return nil, err
	}
	return d.Dimension, nil
}

// Dimensions returns the names of all.
func (p *Pack) Dimensions() []string { return p.vocabulary.Names() }
