package space

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestProductAgreesWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		got, want := emptyProduct(), big.NewInt(1)
		for range random.IntN(8) {
			a, b := natural{small: random.Uint64() >> random.IntN(66)}, natural{small: random.Uint64() >> random.IntN(66)}
			got.multiply(a.times(b).plus(a))
			factor := new(big.Int).Mul(a.big(), b.big())
			want.Mul(want, factor.Add(factor, a.big()))
		}
		if value := got.value(); value.big().Cmp(want) != 0 || (value.large == nil) != want.IsUint64() {
			t.Fatalf("got %+v, want %v", value, want)
		}
	}
}

// The top words of these counts are equal, so only the later ones can tell them apart.
func TestRandomNaturalLooksPastTheTopWord(t *testing.T) {
	const draws, fourSigma = 10_000, 0.02
	quarters := func(n int64) natural { return natural{large: new(big.Int).Lsh(big.NewInt(n), 126)} }
	number := &randomNatural{random: rand.New(rand.NewPCG(1, 1))}
	below := 0.0
	for range draws {
		number.drawBelow(quarters(7))
		if number.isBelow(quarters(5)) {
			below++
		}
	}
	if share := below / draws; math.Abs(share-5.0/7) > fourSigma {
		t.Errorf("%.3f of the numbers are in the first five sevenths", share)
	}
}
