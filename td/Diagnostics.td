//===- Diagnostics.td - Everything that refute says --------*- tablegen -*-===//

include "Base.td"

// `Format` is given to llvm::formatv.
class Diagnostic<string format> { string Format = format; }

def REFUTE_DIAGNOSTIC : Table<"Diagnostic", ["Format"]>;

// Options.
def UnknownName : Diagnostic<"unknown {0} '{1}'; did you mean '{2}'?">;
def OptionNeedsValue : Diagnostic<"option '{0}' needs a value: {0}={1}">;
def OptionTakesNoValue : Diagnostic<"option '{0}' takes no value">;
def BadModel : Diagnostic<"model '{0}' is not NAME:KIND or NAME:source:MIN:MAX">;

// Pipelines, and IR without its source.
def BadPipeline : Diagnostic<"cannot run the pipeline '{0}': {1}">;
def PositionalName : Diagnostic<"arg{0}">;
def Unnamed : Diagnostic<"...">;
def MatchesNoCase : Diagnostic<"{0} matches no case">;
def InFunction : Diagnostic<"in function '{0}'">;

// Dead branches.
def DeadBranch : Diagnostic<"branch is dead: '{0}' contradicts {1}">;
def HoldsFromHere : Diagnostic<"'{0}' holds from here">;

// Verdicts.
def VerdictRemark : Diagnostic<"'{0}' is {1}">;

// Counterexamples.
