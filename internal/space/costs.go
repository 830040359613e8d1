package space

// The budgets and costs of this package. No record of a fit is kept:
// they are round figures, and each comment says what its figure trades off. The
// benchmarks in costs_test.go measure what they come to on a given machine:
//
//	go test -run '^$' -bench . ./internal/space
//
// Those of repair and of model counting decide when a search gives up, so a
// change to them changes seeded output.

// maxPairwise is the most literals that exclude one another pair by pair.
// More take fewer auxiliary variables, but quadratically many clauses.
const maxPairwise = 5

// maxMatrixValues is the most values of a parameter whose pairs are kept as a matrix of
// literals. Two parameters need the product of their sizes in solutions, and each of
// those then takes time in proportion to all the values, not just the parameters.
const maxMatrixValues = 128

// Repair. BenchmarkRepair gives the time of a unit of Work, and the share of repairs that give up.
const (
	// Evaluating a rule adds to Repairer.Work what is meant to be its time in nanoseconds.
	workPerRule      = 10
	workPerParameter = 4 // of the rule

	// A repair gives up after evaluating so many rules. With more, fewer
	// questions reach the solver, but hopeless repairs take longer.
	baseRepairSteps    = 300
	repairStepsPerRule = 12 // of the model
)

// minPropagatedParameters is the fewest that rules must bind for Implied to propagate. With
// fewer, repair alone is quick, and propagating only adds to it. It changes seeded output.
const minPropagatedParameters = 64

// The search for cores. These affect only its speed, which BenchmarkCores gives.
const (
	// firstSampleSize is how many undecided tuples a worker keeps in the first round.
	// A larger sample needs fewer scans, but decides tuples that a new witness would have.
	firstSampleSize = 256
	// repairsPerWitness is how many random changes to a new witness may force further ones.
	repairsPerWitness = 4
)

// The search for cores of three values. These are round figures.
const (
	// maxTripleCores keeps those of a component, at 6 bytes each and as much again in a tripleTable, within a gigabyte.
	maxTripleCores = 50_000_000
	// maxTripleWitnesses is how many a worker gathers before it drops them. More
	// spare the solver, but each pair goes through them all. It affects only the speed.
	maxTripleWitnesses = 16_384
	// maxTripleSpan is the most tuples of three parameters. Each needs a witness of its
	// own, and with many more a worker would drop them before they were of use again.
	maxTripleSpan = maxTripleWitnesses / 8
	// valuesPerWorker is the fewest values that are worth a further solver.
	valuesPerWorker = 100
)

// The time to find cores, which decides only what is refused. Both figures are from feature models.
const (
	// nsPerPairAndVariable is for a tripleSearch. It was from 0.2 to 1.3 on models of 250 to 2,100 variables.
	nsPerPairAndVariable = 1
	// nsPerSetOfCoreSearch is for each set of a component's parameters, over all the rounds of a coreSearch.
	nsPerSetOfCoreSearch = 500
)

// What ForecastWork adds for a coreSearch. Both are rounded from strength 4 on the public
// models, where the forecast is within a factor of four for those that take over a second.
const (
	nsPerTupleOfCoreSearch = 12
	// nsPerWitnessAndLiteral is for each literal of the clauses.
	nsPerWitnessAndLiteral = 80
)

// The budgets of model counting, in steps of about a nanosecond, which BenchmarkModelCountStep checks.
const (
	// ModelCountBudget is the usual budget of CountModels: a few seconds.
	ModelCountBudget = 5_000_000_000
	// quickCountBudget is for a count that is only for information, and must not be felt.
	quickCountBudget = 8_000_000
)

// The work of leaving needless rules out of conflicts. The first share the reserve, and any later one has the
// allowance. Those of the public feature models take under a millisecond each; one of hard random rules, many seconds.
const (
	narrowingReserve   = 2_000_000_000
	narrowingAllowance = 20_000_000
)

// coresPerReport is how many cores ImpliedCores goes through in a few milliseconds.
const coresPerReport = 4096

// screenBlockRows is how many rows make one job of Screen: enough to outweigh
// handing it out, and few enough to share the work evenly.
const screenBlockRows = 512

// maxMaskedValues is the most values of a parameter for which Screen keeps the rows of each.
// With more, it is quicker to look each row up.
const maxMaskedValues = 64

// MaxSpan is the most tuples that one set of parameters may have when they must
// be gone through one by one. At a byte for each, that is 256 MiB.
const MaxSpan = 1 << 28
