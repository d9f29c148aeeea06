//===- Options.td - The options of every interface ---------*- tablegen -*-===//

include "Base.td"

// The record's name is the field of refute::Options, and `Type` that field's
// type, which decides how the value is parsed.
class Option<string name, code type, string value, string help> {
  string Name = name;
  code Type = type;
  string Value = value;
  string Help = help;
}
class Flag<string name, string help> : Option<name, [{bool}], "", help>;
class Text<string name, string value, string help>
    : Option<name, [{std::string}], value, help>;
class List<string name, string value, string help>
    : Option<name, [{std::vector<std::string>}], value, help>;

def REFUTE_OPTION : Table<"Option", ["Name", "Type", "Value", "Help"]>;

def : Page<"Option", [{# Options

One set of options serves every interface. Lists add up when an option is
repeated; otherwise the last value holds. No option is read from the environment.
The [glossary](glossary.md) explains the terms, and [models](models.md) the kinds
of `model`.

| Interface | Form |
|---|---|
| Clang plugin | `-fplugin-arg-refute-NAME=VALUE` |
| Command | `--NAME=VALUE` |
| [`opt` plugin](passes.md) | `refute-verify<NAME=VALUE;NAME>` |
| [Settings file](adoption.md#settings) | `NAME: VALUE` |

{{#Rows}}
- `{{Name}}{{#Value}}={{Value}}{{/Value}}`: {{Help}}.
{{/Rows}}

}]>;

def Checks : Option<"checks", [{CheckSet}], "+a,-b",
  "Switch checks on and off; `all` stands for every check">;
def Level : Option<"level", [{ReportLevel}], "outside|arguments|state",
  "Which witnesses are reported; the default is `arguments`">;
def Entries : List<"entry", "f,g",
  "Only these functions take free arguments; the rest are judged through "
  "their callers">;
def PublicHeaders : List<"public", "PATTERN,...",
  "The headers that declare the interface; any other function is "
  "[internal](levels.md)">;
def Effort : Option<"effort", [{std::optional<unsigned>}], "N",
  "Give the [search for inputs](input.md) N times its usual work; 0 switches it "
  "off">;
def Thorough : Flag<"thorough",
  "In a compile or an editor, search as far as the command does, in place of "
  "the [quick search](limits.md#the-quick-search)">;
def Why : List<"why", "FILE:LINE",
  "Print the obligations of that line, their outcomes, and the "
  "[rule](levels.md) that kept any of them silent">;
def Verdicts : Flag<"verdicts", "Give one remark per function with its verdict">;
def RequireVerified : List<"require-verified", "PATTERN,...",
  "Fail, with an error for each, if a function in the files and folders that "
  "match is not [verified](proving.md#keep-it-proved)">;
def Passes : Text<"passes", "PIPELINE", "Replace the default pipeline">;
def NoError : Flag<"no-error", "Findings stay warnings under `-Werror`">;
def NoDebugParse : Flag<"no-debug-parse",
  "Do not read the conditions of switched-off asserts, which then only "
  "silence the variables that they name">;
def Models : Option<"model", [{ModelOptions}], "NAME:KIND,...",
  "Describe a function whose body is not visible. KIND is `source`, "
  "`source:MIN:MAX`, `pure`, `inert`, `assert-handler`, `abort`, `exit`, or "
  "the name of a library function that behaves alike">;
def Summaries : Text<"summaries", "DIR",
  "The summary store, through which callees in other files are seen. The "
  "command keeps it up to date; a plugin only reads it">;
def Statistics : Flag<"statistics",
  "Print counts of obligations and solver queries as one line of JSON">;

// Settings, filters and reports. In a settings file, a FILE, DIR or PATTERN is
// relative to that file's folder.
def Config : Text<"config", "FILE",
  "Read settings from this YAML file; the command's default is the nearest "
  "`.refute`">;
def Excludes : List<"exclude", "PATTERN,...",
  "Report nothing in the files and folders that match">;
def Baseline : Text<"baseline", "FILE",
  "Report only the findings that this baseline does not list">;
def WriteBaseline : Text<"write-baseline", "FILE",
  "Record the findings as a baseline instead of reporting them">;
def Repro : Text<"repro", "DIR",
  "Write a program that makes each counterexample happen into this folder, "
  "with a script that builds and runs it">;
def Format : Option<"format", [{ReportFormat}], "text|json|sarif|html",
  "The form of the command's report; the default is `text`">;
def Output : Text<"output", "FILE",
  "Write the command's report to this file; `-o FILE` says the same">;
def Stamp : Text<"stamp", "TEXT",
  "Has no effect but to change the command line, which is how a compiler "
  "cache learns that the settings or the baseline changed">;

// What only the command takes, and only on its command line.
class CommandOption<string name, string value, string help> {
  string Name = name;
  string Value = value;
  string Help = help;
}

def REFUTE_COMMAND_OPTION : Table<"CommandOption", ["Name", "Value", "Help"]>;

def Database : CommandOption<"database", "BUILD",
  "Take the files and their flags from this compilation database, or the one "
  "in this folder; `-p BUILD` says the same">;
def Jobs : CommandOption<"jobs", "N",
  "Work on so many files at once; `-j N` says the same. The default is the "
  "number of cores">;
def Shard : CommandOption<"shard", "K/N",
  "Take only share K, counted from 1, of N shares of the files">;
def Step : CommandOption<"step", "summarize|scan|merge",
  "Stop after the summaries or after the scans, and leave them in the store. "
  "`merge` reports, after doing whatever is missing">;
def Fix : CommandOption<"fix", "",
  "After the report, add to the sources the asserts that its notes offer">;
def Launch : CommandOption<"launch", "",
  "Run the compiler and the arguments that follow, and then print the plugin's "
  "warnings for the files that it compiled">;
def Serve : CommandOption<"lsp", "",
  "Be a language server, on standard input and output">;
def PrintFlags : CommandOption<"print-flags", "",
  "Print the compiler flags that run the plugin with these options">;
def ListChecks : CommandOption<"list-checks", "", "List the checks">;
def Explain : CommandOption<"explain", "CHECK", "Explain one check">;
def ShowVersion : CommandOption<"version", "", "Print the version">;
def ShowHelp : CommandOption<"help", "", "Print this text">;

def : Page<"CommandOption", [{## Only for the command

{{#Rows}}
- `--{{Name}}{{#Value}}={{Value}}{{/Value}}`: {{Help}}.
{{/Rows}}
}]>;
