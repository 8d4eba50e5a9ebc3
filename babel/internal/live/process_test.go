package live

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/servers"
	"bulla/internal/testenv"
)

// TestMain lets the test binary stand in for `babel serve SERVER CLUSTER --wording=NAME`.
func TestMain(m *testing.M) {
	if len(os.Args) < 5 || os.Args[1] != "serve" {
		os.Exit(m.Run())
	}
	w, err := servers.WordingNamed(os.Args[4][len("--wording="):])
	if errors.Join(err, servers.Serve(os.Args[2], os.Args[3], servers.Options{Wording: w})) != nil {
		os.Exit(1)
	}
}

func TestServersDoTheSameInEveryWording(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	d := &desk{programs: Programs{Babel: self}, pairs: []string{"ZZ", "YX"}}
	for _, w := range servers.Wordings() {
		postings := d.bookInTurn(t.Context(), way{parser: w, settlement: w, direct: true}, firstBills)
		require.NoError(t, d.err)
		got := assess(postings, postings)
		require.Equal(t, map[string]float64{"ZZ": 0, "YX": 99}, got.Errors, w.Name)
		require.Equal(t, len(firstBills), got.WrongAny, w.Name)
	}
}

func TestAFailedRunStartsAgainFromNothing(t *testing.T) {
	tries := 0
	run := func(failures int) (string, error) {
		tries = 0
		return afresh(t.Context(), func(home string) (string, error) {
			require.NoFileExists(t, filepath.Join(home, "lesson"))
			testenv.Write(t, filepath.Join(home, "lesson"), "cents")
			if tries++; tries <= failures {
				return home, os.ErrDeadlineExceeded
			}
			return home, nil
		})
	}
	home, err := run(1)
	require.NoError(t, err)
	require.Equal(t, 2, tries)
	require.NoDirExists(t, home)
	_, err = run(attempts)
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
}
