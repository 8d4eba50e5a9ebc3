package rank

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWeightScalesMismatchButNotHolonomy(t *testing.T) {
	toCents, err := NewMap(big.NewRat(100, 1), new(big.Rat))
	require.NoError(t, err)
	var n Network
	first := n.Add(Link{From: "a", To: "b", Map: toCents, Weight: 0.01})
	n.Add(Link{From: "b", To: "c", Map: toCents.Inverse(), Weight: 0.01})
	n.Add(Link{From: "c", To: "a", Weight: 0.01})

	// Two links and the cycle's worst stretch are each off by 99, over three links and one cycle.
	require.InDelta(t, 3*0.99/4, n.Severity(), 1e-9)
	require.InDeltaSlice(t, []float64{1.5 * 0.99 / 4, 1.5 * 0.99 / 4, 0}, n.Frustration(), 1e-9)
	require.Empty(t, n.Repairs(1))
	require.InDelta(t, 1.5*0.99/4, n.Repairs(2)[0].Gain, 1e-9)

	n.SetMap(first, Map{})
	require.InDelta(t, (2*0.99+99)/4, n.Severity(), 1e-9)
}

func TestABoundedMismatchCountsByOrderOfMagnitudeUpToOne(t *testing.T) {
	for scale, want := range map[int64]float64{1: 0, 10: 0.5, 100: 1, 86400: 1} {
		var n Network
		n.Add(Link{From: "a", To: "b", Map: affine(1, scale, 0), Bounded: true})
		require.InDelta(t, want, n.Severity(), 1e-9, scale)
	}
}
