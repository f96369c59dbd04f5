// Package config reads hookgen.yaml. Every name keeps its line, for the errors of later stages.
package config

// A File is the content of hookgen.yaml. The doc tags become the descriptions of its JSON Schema.
type File struct {
	Package        Name   `yaml:"package" doc:"The generated package's name. Default: the folder's package, else its name."`
	Client         Name   `yaml:"client" jsonschema:"required" doc:"The client, a struct or an interface: an import path or a relative folder, a dot, and the type's name."`
	BuildTags      []Name `yaml:"build_tags" doc:"Build tags that the client needs. The generated file gets them too."`
	ToolPrefix     Name   `yaml:"tool_prefix" doc:"Starts every tool's name: with s3, ListObjectsV2 becomes s3_list_objects_v2."`
	Summary        string `yaml:"summary" doc:"A few words on what the deferred tools cover, which search_tools shows."`
	AllowedMethods []Name `yaml:"allowed_methods" jsonschema:"required" doc:"The methods that become tools. No wildcards."`

	DeferLoading Selection `yaml:"defer_loading" doc:"The methods whose tools stay out of requests until a search finds them, or true for all."`
	Visible      []Name    `yaml:"visible" doc:"Exceptions to defer_loading: true."`
	ReadOnly     Selection `yaml:"read_only" doc:"The methods that change nothing, or true for all. Every other tool counts as writing."`
	Sequential   Selection `yaml:"sequential" doc:"The read-only methods that must run alone, or true for all."`
	Approval     Selection `yaml:"approval" doc:"The methods that run only when approved, or true for all."`

	PinnedArguments []Name `yaml:"pinned_arguments" doc:"Arguments that the program sets, never the model."`
	HiddenArguments []Name `yaml:"hidden_arguments" doc:"Arguments left at their zero value. Dots go deeper and * matches any letters."`
	PathArguments   []Name `yaml:"path_arguments" doc:"Names of strings, at any depth, that must not climb out of a path with two dots. Default: every top-level string beside a pinned one."`
	Sensitive       []Name `yaml:"sensitive" doc:"Names of members, at any depth of arguments and results, to mask."`
	SchemaBudget    int    `yaml:"schema_budget" jsonschema:"minimum=1" doc:"Warn about a tool whose schema costs more tokens than this. Default: 2000."`

	OpenEnums []Name        `yaml:"open_enums" doc:"Types whose constants are only examples."`
	Cursors   []Name        `yaml:"cursors" doc:"Names of further result members that lead to the next page."`
	Misses    []Name        `yaml:"misses" doc:"Errors that only say that nothing was found, such as ../store.ErrNotFound."`
	Types     map[Name]Type `yaml:"types" doc:"How to read and show types that no general rule covers, by qualified name."`

	Methods map[Name]Method `yaml:"methods" doc:"Settings for single methods."`

	// Path is the file's name, or "" where flags stand in for it.
	Path string `yaml:"-"`
	// Dir is the absolute path of the folder that gets the output.
	Dir string `yaml:"-"`
}

// Method holds the settings of one tool. Its paths name arguments, with dots to go deeper.
type Method struct {
	Name        Name     `yaml:"name" doc:"The tool's whole name; tool_prefix is not added."`
	Description string   `yaml:"description" doc:"Replaces the description taken from the method's comment."`
	Keywords    []string `yaml:"keywords" doc:"Further words by which a search finds the tool."`
	Tags        []string `yaml:"tags" doc:"Labels for the program's hooks and filters."`
	Timeout     Name     `yaml:"timeout" doc:"How long a call may take, such as 30s."`

	Arguments       []Name          `yaml:"arguments" doc:"Offer only these arguments. An SDK upgrade cannot widen the list."`
	HiddenArguments []Name          `yaml:"hidden_arguments" doc:"Arguments left at their zero value."`
	Required        []Name          `yaml:"required" doc:"Arguments that the model must give."`
	Optional        []Name          `yaml:"optional" doc:"Arguments whose zero value will do."`
	Descriptions    map[Name]string `yaml:"descriptions" doc:"Descriptions of arguments, by path."`

	Pins       map[Name]Name `yaml:"pins" doc:"Further paths to pin, each with the name of one of pinned_arguments."`
	PinnedKeys map[Name]Name `yaml:"pinned_keys" doc:"Maps whose only key is a pin, each with the pin's name. The model gives just the value."`
	Unpinned   []Name        `yaml:"unpinned" doc:"Paths that are not a pin despite their name, and pins that this method does without."`

	ResultFields []Name `yaml:"result_fields" doc:"Keep only these members of the result. Paging cursors always stay."`
}

// Type is a row of the table of known types.
type Type struct {
	From        Name   `yaml:"from" doc:"A function that makes the type of one argument, which is what the model gives. It may also return an error."`
	To          Name   `yaml:"to" doc:"A method that returns what results show. It may also return an error."`
	JSON        []Name `yaml:"json" doc:"The JSON types that the type's UnmarshalJSON takes: string, integer, number, boolean, object or array."`
	Fields      bool   `yaml:"fields" doc:"Treat it as a plain struct, whatever methods it has."`
	Omit        bool   `yaml:"omit" doc:"Leave it out of results."`
	Description string `yaml:"description" doc:"Added to the description of each argument of this type."`
}

// Method returns a method's settings, which are zero if it has none.
func (f *File) Method(name string) Method {
	for key, method := range f.Methods {
		if key.Text == name {
			return method
		}
	}
	return Method{}
}
