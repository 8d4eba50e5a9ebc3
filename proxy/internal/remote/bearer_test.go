package remote

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"bulla/internal/signin"
)

func TestATokenThatWasRefusedWhenFreshIsRefreshedLater(t *testing.T) {
	s, challenge := &site{login: "bulla login far"}, new(signin.Challenge)
	s.hopeless.Store(&freshToken{"dummy", time.Now()})
	assert.False(t, s.mayRefresh("dummy", challenge))
	assert.Contains(t, s.advice("dummy", challenge, nil), "even with a fresh token")

	s.hopeless.Store(&freshToken{"dummy", time.Now().Add(-freshFor)})
	assert.True(t, s.mayRefresh("dummy", challenge))
	assert.Contains(t, s.advice("dummy", challenge, nil), "expired or was revoked")
}
