package describe

// The English of API documentation. In a phrase, ^ and $ are a sentence's ends and 0 is any number.

// Sentences that are left out.
var (
	// noise is said by the schema, or is meant for Go programmers.
	noise = newPhrases(`^ this member is required, ^ this parameter is optional $, ^ this field is optional $,
		^ this field is required $, ^ this parameter is required $, ^ there are no parameters, ^ types that are valid to be assigned,
		^ types that are assignable, comment above the type`)
	// pointers send the reader where a model cannot go.
	pointers = newPhrases(`^ see, ^ also see, ^ please see, ^ refer to, ^ please refer, ^ for more, ^ for details, ^ for further,
		^ for information, ^ for additional information, ^ for a list, ^ for a complete list, ^ for an overview, ^ more info,
		^ more information, ^ more details, ^ to learn, ^ learn more, ^ read more, ^ find more, user guide $, developer guide $`)
	// purposes are what is left of a pointer without its clause: "For the format, see…"
	purposes        = newPhrases(`^ for, ^ to`)
	pointingClauses = []string{", see ", "; see ", " - see ", ", for more info", ", For more info", " For more info", " More info: ", ": https://docs.", ", as defined by http"}
)

// Sentences that do not say what a thing is.
var (
	notices = newPhrases(`^ end of support, ^ important :, ^ note :, ^ note that, ^ warning :, ^ caution :, ^ deprecated, ^ notice :,
		^ experimental :, ^ beta :, ^ we recommend, ^ we strongly recommend, ^ we no longer, ^ as of, ^ this change`)
	availability = newPhrases(`not supported, only supported, supported only, applies only, only applies, not available,
		only available, available only, deprecated, no longer, discontinued, retired, end of support, end of life, in preview,
		subject to change, is experimental`)
	versions   = newPhrases(`> 0, ^ available since, ^ introduced in, ^ introduced with, ^ added in, ^ since`)
	successors = newPhrases(`instead, ^ use, : use, replaced by, in favor of`)
	// asides explain the circumstances of a call.
	asides = newPhrases(`^ you, ^ we, ^ if, ^ when, ^ after, ^ before, ^ once, ^ to, ^ using, ^ by default, ^ in order, ^ according,
		^ because, ^ please, ^ requires, ^ effective, ^ starting, ^ beginning, ^ this feature, ^ this functionality, ^ no`)
	failures = newPhrases(`^ returns an error, ^ returns error, ^ returns nil`)
	// chores are for whoever sets up the program.
	chores  = newPhrases(`^ we, ^ to use this, must have permission, must have permissions, requires permission, requires permissions`)
	leadIns = newPhrases(`the following, as follows, below $, ^ following`)
	// sequels lean on the sentence before them.
	sequels = newPhrases(`^ otherwise, ^ however, ^ for this reason, ^ therefore, ^ in addition, ^ in this case, ^ in that case,
		^ then, ^ but, suppose, assume that, values depend, ^ for example if, ^ for example when, ^ for example you, ^ for example this, ^ for example the,
		^ for example to, ^ for example a`)
	// conditionals open a paragraph that holds for one case alone.
	conditionals = newPhrases(`^ if, ^ when`)
)

// Sentences that help to fill in an argument.
var (
	values = newPhrases(`possible value, possible values, valid value, valid values, allowed values, accepted values,
		acceptable values, supported values, permitted values, valid options, available options, options are, values are :,
		^ values :, values include, be one of, is one of, one of :, ^ one of, be either, ^ either, ^ can be, ^ expects, ^ accepts,
		^ supported fields`)
	formats = newPhrases(`format :, formats :, formats $, the format, format is, format of, following format, following formats,
		format $, format in, formatted, syntax, the form, form :, ^ pattern :, ^ constraints, ^ constraint :, limits apply,
		comma separated, comma delimited, encoded, rfc 0, rfc0, iso 0, must be a, must be an, must be in, must match the pattern,
		regular expression, must start, must begin, must end, must be at, must be less, must be greater, valid range, can range,
		between 0 and, 0 to 0, maximum value is, maximum value of, maximum is, ^ maximum :, ^ max :, ^ minimum :, ^ range :,
		be specified in seconds`)
	examples   = newPhrases(`^ example, ^ examples, ^ for example, ^ e g, ^ eg, ^ ex`)
	conditions = newPhrases(`^ required if, ^ required when, ^ required for, ^ required unless, is required if, is required when,
		is required unless, mutually exclusive, but not both, only supported, supported only, only valid, valid only, applies only,
		only applies, instead $, ^ read only $`)
	defaults = newPhrases(`^ default, ^ defaults, defaults to, the default is, default value, by default, is the default,
		^ if not set, ^ if unset, ^ if not specified, ^ if unspecified, ^ if omitted, ^ if not provided, ^ if empty`)
)

// Words.
var (
	abbreviations = newSet(`e.g. i.e. eg. ie. ex. vs. approx. incl. cf.`)
	determiners   = newSet(`a an the all any each every one your its this whether`)
	linking       = newSet(`for of in from by with to on at as that and or`)
	particles     = newSet(`back up down out`)
	auxiliaries   = newSet(`is are was has does can cannot may might must will should only requires needs`)
	// openers have a capital only at the start of a sentence.
	openers = newSet(`a an the this these each you it if when both must can cannot may should will only use see note more for default defaults possible valid
		required requires optional introduced available returns example examples`)
	verbs = newSet(`abort accept add allocate allow apply assign associate attach build call cancel cause change check clear close compare complete configure
		connect contain control convert copy count create decode define delete deliver deregister describe detach determine disable download edit
		enable encode evaluate execute export fetch filter find generate get give grant hold identify import indicate initiate insert invoke launch let
		limit list load lock look make mark merge modify move open perform provide publish put query read receive register reject remove rename
		replace report represent request reset restore retrieve return revoke run save scan search select send set show sort specify start stop
		store submit subscribe take tell toggle unlock update upload validate verify wait watch write`)
	resourceVerbs = newSet(`get list create update patch apply delete watch`)
	// generic words in a client's name do not say what it is a client of.
	generic = newSet(`client interface service api hook queries querier conn db store`)
)
