//===- Command.td - Messages of the command and of reports -*- tablegen -*-===//

// Options.
def UnknownName : Diagnostic<"unknown {0} '{1}'; did you mean '{2}'?">;
def OptionNeedsValue : Diagnostic<"option '{0}' needs a value: {0}={1}">;
def OptionTakesNoValue : Diagnostic<"option '{0}' takes no value">;
def BadModel : Diagnostic<"model '{0}' is not NAME:KIND or NAME:source:MIN:MAX">;

// Settings, baselines and reports.
def CannotReadFile : Diagnostic<"cannot read the {0} '{1}': {2}">;
def CannotWriteFile : Diagnostic<"cannot write the {0} '{1}': {2}">;
def CommandOnly : Diagnostic<"option '{0}' works only with the refute command">;
def SettingsNotMapping : Diagnostic<"expected lines of the form 'NAME: VALUE'">;
def SettingNotText : Diagnostic<"expected a value or a list of values">;
def SettingNotFlag : Diagnostic<"option '{0}' is either true or false">;
def SettingsNotUTF8 : Diagnostic<"{0}:{1}: the byte {2:X2} is not UTF-8; save "
  "the file as UTF-8">;
def SettingsNest : Diagnostic<"a settings file cannot name another">;
def BadPattern : Diagnostic<"cannot exclude '{0}': {1}">;
def DamagedBaseline : Diagnostic<"the baseline '{0}' is damaged: {1}; "
  "mend it, or delete it and write it again">;
def BaselineVersion : Diagnostic<"the baseline '{0}' has version {1}, but "
  "this release of refute reads versions 1 to {2}">;
def Accepted : Diagnostic<"refute: {0} accepted by the baseline '{1}'">;
def RuleHelp : Diagnostic<"{0}\n\nThis is reported:\n\n{1}{2}{3}\n\n"
  "This is not:\n\n{1}{4}{3}">;

// The summary store.
def NoSummaries : Diagnostic<"'{0}' holds no summaries that this release can "
  "read, so other files are not seen; run 'refute -p BUILD --summaries={0}'">;
def DamagedFacts : Diagnostic<"the stored source facts are damaged">;

// The command.
def Usage : Diagnostic<"Prints the input that makes a function fail.\n\n"
  "usage: refute [OPTION...] FILE... [-- COMPILER FLAGS]\n"
  "       refute [OPTION...] -p BUILD [FILE...] [-- MORE COMPILER FLAGS]\n"
  "       refute [OPTION...] --launch COMPILER [ARGUMENT...]\n"
  "       refute [OPTION...] --lsp\n\n"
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
def NoSuchEntry : Diagnostic<"entry={0} matches no function that the program "
  "defines{1}">;
def NearestName : Diagnostic<"; did you mean '{0}'?">;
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
def Fixed : Diagnostic<"refute: fixed {0} in {1}">;
def OnlyForScan : Diagnostic<"--launch and --lsp take no files, --fix, --step or "
  "--shard">;

// Other compilers.
def NothingToLaunch : Diagnostic<"--launch needs a compiler and its arguments">;
def CannotRun : Diagnostic<"cannot run '{0}': {1}">;
def ClangRejects : Diagnostic<"Clang does not compile it: {0}">;
def OtherLanguages : Diagnostic<"skipped, as neither C nor C++: {0}">;
def CompilerMissing : Diagnostic<"it is not installed">;
def CompilerNotRun : Diagnostic<"the language server runs only the compilers on "
  "the PATH">;
def CompilerSays : Diagnostic<"it fails with: {0}">;
def NotLikeGCC : Diagnostic<"it does not answer as GCC does">;
def TargetAssumed : Diagnostic<"'{0}' cannot be asked for its target and headers "
  "({1}); assuming {2}">;
def UnknownTarget : Diagnostic<"the target of '{0}' is unknown ({1}); name it "
  "with --target=TRIPLE after '--'">;
def CannotImitate : Diagnostic<"'{0}' compiles for {1}, {2}">;
def TargetUnknownToClang : Diagnostic<"which Clang does not support with these "
  "flags">;
def SizeDiffers : Diagnostic<"where sizeof({0}) is {1}, but {2} to Clang">;
def ByteOrderDiffers : Diagnostic<"in another byte order than Clang">;

// The language server.
def SuppressAction : Diagnostic<"suppress {0} on this line">;
def Postponed : Diagnostic<"{0} other files are still being parsed, so calls "
  "into them are not followed; a later save will see them">;
def FailsHere : Diagnostic<"it fails here">;
def NoContentLength : Diagnostic<"the message has no valid Content-Length">;
def NotJson : Diagnostic<"the message is not JSON: {0}">;
def NotJsonRpc : Diagnostic<"the message is no request, notification or response "
  "of JSON-RPC 2.0">;
