//===- Hosts.td - Messages of the Clang and IR hosts -------*- tablegen -*-===//

// Pipelines, and IR without its source.
def BadPipeline : Diagnostic<"cannot run the pipeline '{0}': {1}">;
def PositionalName : Diagnostic<"arg{0}">;
def Unnamed : Diagnostic<"...">;
def MatchesNoCase : Diagnostic<"{0} matches no case">;
def InFunction : Diagnostic<"in function '{0}'">;

// The Clang host.
def PluginError : Diagnostic<"refute: {0}">;
def WrongClang : Diagnostic<"error: refute: the plugin works only in Clang {0}, "
  "but this is {1}; compile with clang-{0}">;
def NotInClangTidy : Diagnostic<"warning: refute: the plugin does not run in "
  "clang-tidy; compile with -fplugin, or use the refute command">;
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
