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

// Settings, baselines and reports.
def CannotReadFile : Diagnostic<"cannot read the {0} '{1}': {2}">;
def CannotWriteFile : Diagnostic<"cannot write the {0} '{1}': {2}">;
def CommandOnly : Diagnostic<"option '{0}' works only with the refute command">;
def SettingsNotMapping : Diagnostic<"expected lines of the form 'NAME: VALUE'">;
def SettingNotText : Diagnostic<"expected a value or a list of values">;
def SettingNotFlag : Diagnostic<"option '{0}' is either true or false">;
def SettingsNest : Diagnostic<"a settings file cannot name another">;
def BadPattern : Diagnostic<"cannot exclude '{0}': {1}">;
def DamagedBaseline : Diagnostic<"the baseline '{0}' is damaged: {1}; "
  "mend it, or delete it and write it again">;
def BaselineVersion : Diagnostic<"the baseline '{0}' has version {1}, but "
  "this release of refute reads version {2}">;
def BaselineLocked : Diagnostic<"the baseline '{0}' stays locked; if no "
  "compile is writing it, delete '{0}.lock'">;
def Accepted : Diagnostic<"refute: {0} accepted by the baseline '{1}'">;
def RuleHelp : Diagnostic<"{0}\n\nThis is reported:\n\n{1}{2}{3}\n\n"
  "This is not:\n\n{1}{4}{3}">;

// The hidden flags of an EK9 routine.
def EK9IsUnset : Diagnostic<"{0} is unset">;
def EK9IsShared : Diagnostic<"an argument is an object that something else holds">;
def EK9IsUnmet : Diagnostic<"an opaque value is not as required">;

// Errors in EK9 source.
def EK9NotUTF8 : Diagnostic<"the file is UTF-16; save it as UTF-8">;
def EK9NoHeader : Diagnostic<"an EK9 file must start with '#!ek9'">;
def EK9Tab : Diagnostic<"a tab in the indentation; EK9 indents with spaces">;
def EK9OddIndent : Diagnostic<"an indentation of {0} spaces; it must be even">;
def EK9StrayIndent : Diagnostic<"the indentation matches no enclosing block">;
def EK9Stray : Diagnostic<"unexpected '{0}'">;
def EK9StrayByte : Diagnostic<
  "unexpected byte 0x{0}, which may only be in a string or a comment">;
def EK9Unclosed : Diagnostic<"'{0}' is never closed">;
def EK9Expected : Diagnostic<"expected {0}, but found {1}">;
def EK9NoBlock : Diagnostic<"expected an indented block after '{0}'">;
def EK9TooDeep : Diagnostic<"this nests deeper than the limit of {0} levels">;
def EK9BadNumber : Diagnostic<"'{0}' does not fit in 64 bits">;
def EK9NotAssignable : Diagnostic<"'{0}' cannot be changed">;
def EK9Redefined : Diagnostic<"'{0}' is already defined">;
def EK9Undefined : Diagnostic<
  "'{0}' is not defined here, nor in the given files of module '{1}'">;
def EK9Circular : Diagnostic<
  "'{0}' extends itself, or has more than {1} ancestors">;
def EK9ArgumentCount : Diagnostic<"'{0}' takes {1} argument(s), not {2}">;
def EK9BadLabel : Diagnostic<"'{0}' has no parameter '{1}' left to give">;
def EK9Uninitialised : Diagnostic<"'{0}' may be used before it is initialised">;
def EK9NoResult : Diagnostic<"the result '{0}' is not always initialised">;

// The summary store.
def NoSummaries : Diagnostic<"'{0}' holds no summaries that this release can "
  "read, so other files are not seen; run 'refute -p BUILD --summaries={0}'">;
def DamagedFacts : Diagnostic<"the stored source facts are damaged">;

// The Clang host.
def PluginError : Diagnostic<"refute: {0}">;
def WrongClang : Diagnostic<"error: refute: the plugin works only in Clang {0}, "
  "but this is {1}; compile with clang-{0}">;
def FileSkipped : Diagnostic<"this file is not checked: {0}">;
def AnalysisCrashed : Diagnostic<"its analysis crashed, which does not affect "
  "the compile">;
def FixAlsoNeeds : Diagnostic<"that also needs {0}">;
def InMissingFile : Diagnostic<"{0}:{1}: {2}">;
def DisabledAssert : Diagnostic<"switched-off assert">;
def OnlyAtCompileTime : Diagnostic<"it runs only at compile time">;
def NotInstantiated : Diagnostic<"the template is not instantiated">;
def NotLowered : Diagnostic<"Clang generates no code for it">;
def LoweringFailed : Diagnostic<"Clang cannot generate its code: {0}">;
def IsCoroutine : Diagnostic<"coroutines are not modelled">;
def OutlinedRegion : Diagnostic<"the region at line {0} is not modelled">;

// The command.
def Usage : Diagnostic<"Prints the input that makes a function fail.\n\n"
  "usage: refute [OPTION...] FILE... [-- COMPILER FLAGS]\n"
  "       refute [OPTION...] -p BUILD [FILE...] [-- MORE COMPILER FLAGS]\n\n"
  "The exit status is 0 if nothing was found, 1 if something was, and 2 if a\n"
  "file could not be scanned.\n">;
def NoInput : Diagnostic<"name the files to scan, or a build folder with -p; "
  "see --help">;
def BadOptionValue : Diagnostic<"'{0}' is no value for {1}={2}">;
def NotAnOption : Diagnostic<"unknown option '{0}'; compiler flags go after '--'">;
def StepNeedsStore : Diagnostic<"--step needs a store that lasts: add "
  "--summaries=DIR">;
def MergeOfShard : Diagnostic<"--step=merge covers all shards; leave out --shard">;
def NoDatabase : Diagnostic<"there is no compilation database '{0}'; CMake "
  "writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and 'bear -- make' for "
  "other builds">;
def EmptyDatabase : Diagnostic<"the compilation database '{0}' lists no C or "
  "C++ file">;
def NotInDatabase : Diagnostic<"'{0}' is not in the compilation database">;
def NotSupported : Diagnostic<"only whole C and C++ translation units can be "
  "scanned">;
def NoResponseFile : Diagnostic<"cannot read the response file '{0}'">;
def CannotPrint : Diagnostic<"cannot write to standard output: {0}">;
def CannotEnter : Diagnostic<"cannot enter the folder '{0}': {1}">;
def CannotStart : Diagnostic<"cannot start a process: {0}">;
def CannotScan : Diagnostic<"could not scan '{0}': {1}">;
def DoesNotCompile : Diagnostic<"it does not compile">;
def BadFlags : Diagnostic<"Clang cannot compile it with these flags">;
def GaveUp : Diagnostic<"{0} ended with a fatal error">;
def Crashed : Diagnostic<"{0} crashed ({1})">;
def ChangedMeanwhile : Diagnostic<"a source file or the store changed during "
  "the run; run again">;
def Parsing : Diagnostic<"parsing">;
def Scanning : Diagnostic<"scanning">;
def CheckExplained : Diagnostic<"{0}: {1}. It is {2} by default, and follows "
  "-W{3}.">;
def Totals : Diagnostic<"refute: {0} scanned{1}, {2}; functions: {3}{4}">;
def TotalsFailed : Diagnostic<", {0} failed">;
def TotalsUnproved : Diagnostic<" (--verdicts proves and counts the rest)">;

// Dead branches.
def DeadBranch : Diagnostic<"branch is dead: '{0}' contradicts {1}">;
def HoldsFromHere : Diagnostic<"'{0}' holds from here">;

// Verdicts.
def VerdictRemark : Diagnostic<"'{0}' is {1}">;
def AtPlace : Diagnostic<"{0} at {1}:{2}">;
def InCallee : Diagnostic<"{0} in {1}">;
def SomeCode : Diagnostic<"the code">;
def SomeFunction : Diagnostic<"a function">;
def Fails : Diagnostic<"fails">;
def UpToIterations : Diagnostic<"up to {0} iterations of each loop">;
def UpToDepth : Diagnostic<"up to {0} nested calls">;
def DoesNotFail : Diagnostic<"assuming {0} does not fail">;
def NorOthers : Diagnostic<"and likewise for other unknown callees">;

// Why something is undecided. Each may name a function.
def OutOfBudget : Diagnostic<"ran out of budget">;
def NotModelled : Diagnostic<"depends on a value that is undefined or not modelled">;
def DependsOnUnknown : Diagnostic<"depends on what {0} gives, which is unknown">;
def MayHaveChanged : Diagnostic<"depends on memory that may have changed">;
def DependsOnState : Diagnostic<"depends on state at entry">;
def DependsOnCallee : Diagnostic<"depends on {0}, which was not entered">;
def NoInvariant : Diagnostic<"needs a loop invariant that was not found">;
def NoWitness : Diagnostic<"has neither a proof nor a witness">;
def LeftAlone : Diagnostic<"was left alone: it may fail, but not at this level">;
def LostPointer : Diagnostic<"uses a pointer that may be into any of several arrays">;
def UnsureSize : Diagnostic<"may leave memory whose size is not declared">;
def CallsLostFunction : Diagnostic<"may call, through a pointer, a function "
  "that can fail">;
def RecursiveCall : Diagnostic<"calls {0} recursively">;
def CalleeNotEntered : Diagnostic<"calls {0}, which was too large to enter">;
def CodeNotModelled : Diagnostic<"is not modelled">;
def CodeOverBudget : Diagnostic<"is beyond the budget">;

// Counterexamples.
def DivisionByZero : Diagnostic<"division by zero">;
def FloatDivisionByZero : Diagnostic<"floating-point division by zero">;
def DivisionOverflows : Diagnostic<"division overflows">;
def SignedOverflow : Diagnostic<"signed overflow">;
def BadShift : Diagnostic<"shift by {0} is out of range for {1} bits">;
def BadIndex : Diagnostic<"index {0} is outside an array of {1}">;
def BadAccess : Diagnostic<"access of {0} at offset {1} is outside {2} of {3}">;
def SomeVariable : Diagnostic<"an object">;
def Element : Diagnostic<"element">;
def Byte : Diagnostic<"byte">;
def AssertionFails : Diagnostic<"assertion '{0}' fails">;
def SomeAssertionFails : Diagnostic<"assertion fails">;
def BrokenPrecondition : Diagnostic<"call to '{0}' breaks its precondition">;
def When : Diagnostic<"{0} when {1}">;
def Requires : Diagnostic<"'{0}' requires {1}">;
def MustNotFail : Diagnostic<"'{0}' requires that this is never reached">;
def Here : Diagnostic<"{0}; here {1}">;
def CallsHere : Diagnostic<"'{0}' calls '{1}' here">;
def FailingCall : Diagnostic<"failing call: {0}">;
def Assuming : Diagnostic<"assuming {0}">;
def AllEqual : Diagnostic<"{0} to {1} = {2}">;
def AssumingMore : Diagnostic<"assuming {0} more values, which are not shown">;

// Fixes and reproducers.
def AddPrecondition : Diagnostic<"if callers must rule this out, begin '{0}' "
  "with {1}">;
def RunReproducer : Diagnostic<"to reproduce: sh {0}">;
def ScriptHeading : Diagnostic<"Builds the program of the same name and runs "
  "it. It is meant to fail.">;
def NoReproducer : Diagnostic<"no reproducer: {0}">;
def NoSourceFile : Diagnostic<"the code does not come from a file of C or C++">;
def ForeignTarget : Diagnostic<"code for this target cannot run here">;
def CannotInclude : Diagnostic<"#include cannot spell the name of the file">;
def CannotPass : Diagnostic<"it would have to pass a value of the type '{0}'">;
def ObjectTooLarge : Diagnostic<"it would need an object of over a megabyte">;
def HiddenVariable : Diagnostic<"it would have to set '{0}', which is private "
  "to another file">;

// The values of a witness.
def Equals : Diagnostic<"{0} = {1}">;
def Differs : Diagnostic<"{0} != {1}">;
def Returns : Diagnostic<"{0} returns {1}">;
def EventuallyReturns : Diagnostic<"{0} eventually returns {1}">;
def Stores : Diagnostic<"'{0}' stores {1} at byte {2} of argument {3}">;
def Sets : Diagnostic<"'{0}' sets {1} = {2}">;
def LiesAfter : Diagnostic<"{0} points {1} bytes after {2}">;
def LeavesMemory : Diagnostic<"'{0}' leaves memory as it was">;
def NoValue : Diagnostic<"unset">;
def ValidPointer : Diagnostic<"a valid pointer">;
def IndirectCall : Diagnostic<"an indirect call">;
def Quoted : Diagnostic<"'{0}'">;
def Times : Diagnostic<"{0} ({1} times)">;
def Then : Diagnostic<", then ">;
def Both : Diagnostic<"{0} and {1}">;
