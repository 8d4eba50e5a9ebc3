package servers

import (
	"fmt"
	"sync"
)

// store holds a server's records by id. Its zero value is empty, and it is safe for concurrent use.
type store[R any] struct{ records sync.Map }

func (s *store[R]) put(id string, record R) { s.records.Store(id, record) }

func (s *store[R]) find(id string) (record R, err error) {
	found, ok := s.records.Load(id)
	if !ok {
		return record, fmt.Errorf("nothing has the id %q", id)
	}
	return found.(R), nil
}
