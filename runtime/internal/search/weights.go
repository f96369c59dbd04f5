package search

// How strongly a tool has a term, where a word of its name counts 1.
const (
	// A description opens with what the tool does and goes on to details, so it counts less and less:
	// from this down to half of it.
	descriptionStrength = 0.65
	argumentStrength    = 0.3
	closeSynonym        = 0.8
	looseSynonym        = 0.6 // also an abbreviation
	keywordShare        = 0.5 // of the name, which keywords stand in for
)

// These scale all of a tool's strengths.
const (
	deprecatedStanding = 0.8
	successorStanding  = 1.05
)

// How much a query's word weighs. By default that is its rarity, from about 1 to 7.
const (
	verbWeight   = 4   // a verb is common and yet decisive
	numberWeight = 0.3 // added where singular or plural agree

	afterPreposition = 0.7
	inCircumstance   = 0.6
)

// Of the tools that a query does not name, Best returns at most mostRevealed, and only those that
// reach nearBest of the top score.
const (
	mostRevealed = 5
	nearBest     = 0.75
)
