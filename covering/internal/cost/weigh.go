package cost

// The steps for covering more weight within a budget: about half a second, and ten seconds.
const (
	WeighNormal = 500_000_000
	WeighBest   = 10_000_000_000
)
