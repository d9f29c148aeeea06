//===- Verdicts.td - Verdicts and their reasons ------------*- tablegen -*-===//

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
