package remote

import (
	"io"

	"bulla/proxy/internal/wire"
)

// meter has the memory of a large answer given back, even if that is never passed on.
type meter struct {
	io.ReadCloser
	read int
}

func (m *meter) Read(p []byte) (int, error) {
	const large = 2 << 20
	n, err := m.ReadCloser.Read(p)
	if m.read += n; m.read > large {
		m.read = 0
		wire.FreeSoon()
	}
	return n, err
}
