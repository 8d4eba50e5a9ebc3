package decimal

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShiftAgreesWithRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	digits := func() string { return fmt.Sprintf("%0*d", random.IntN(4), random.IntN(3)*random.IntN(5000)) }
	for range 5000 {
		text := []string{"", "-"}[random.IntN(2)] + digits() + []string{"", "." + digits()}[random.IntN(2)]
		power := random.IntN(19) - 9
		n, err := Parse(text)
		require.NoError(t, err)
		factor, _ := new(big.Rat).SetString(fmt.Sprint("1e", power))
		want, err := Format(n.Mul(n, factor))
		require.NoError(t, err)
		got, ok := Shift(text, power)
		require.True(t, ok)
		require.Equal(t, want, got, "%s by %d", text, power)
	}
}
