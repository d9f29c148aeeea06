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

def Checks : Option<"checks", [{CheckSet}], "+a,-b",
  "Switch checks on and off; `all` stands for every check">;
def Level : Option<"level", [{ReportLevel}], "outside|arguments|state",
  "Which witnesses are reported; the default is `arguments`">;
def Entries : List<"entry", "f,g",
  "Only these functions take free arguments; the rest are judged through "
  "their callers">;
def Verdicts : Flag<"verdicts", "Give one remark per function with its verdict">;
def Passes : Text<"passes", "PIPELINE", "Replace the default pipeline">;
def NoError : Flag<"no-error", "Findings stay warnings under `-Werror`">;
def Models : Option<"model", [{ModelTable}], "NAME:KIND,...",
  "Describe a function whose body is not visible. KIND is `source`, "
  "`source:MIN:MAX`, `pure`, `inert`, `assert-handler`, `abort`, `exit`, or "
  "the name of a library function that behaves alike">;
def Statistics : Flag<"statistics",
  "Print counts of obligations and solver queries as one line of JSON">;
