//===- Verdicts.td - Verdicts and their reasons ------------*- tablegen -*-===//

// Verdicts.
def VerdictRemark : Diagnostic<"'{0}' is {1}">;
def AtPlace : Diagnostic<"{0} at {1}:{2}">;
def AtPlaceInFile : Diagnostic<"{0} at {3}:{1}:{2}">;
def InCallee : Diagnostic<"{0} in {1}">;
def SomeCode : Diagnostic<"the code">;
def SomeFunction : Diagnostic<"a function">;
def Fails : Diagnostic<"fails">;
def UpToIterations : Diagnostic<"up to {0} iterations of each loop">;
def IfCallsSucceed : Diagnostic<"as long as allocations and reads succeed">;
def UpToDepth : Diagnostic<"up to {0} nested calls">;
def MoreAssumptions : Diagnostic<"and {0} more such assumptions">;

def UsingInvariant : Diagnostic<"using the invariant {0}">;
def MoreInvariants : Diagnostic<"and {0} more invariants">;

def Site : Diagnostic<"site">;
def NothingToCheck : Diagnostic<"nothing to check">;
def NoOwnSites : Diagnostic<"no site of its own">;

// The groups in which functions are counted.
def GroupRefuted : Diagnostic<"refuted">;
def GroupVerified : Diagnostic<"verified">;
def GroupAssuming : Diagnostic<"verified with assumptions">;
def GroupBounded : Diagnostic<"verified within bounds">;
def GroupUndecided : Diagnostic<"undecided">;
def GroupEmpty : Diagnostic<"with nothing to check">;

// What the callers must ensure. Each is worded to follow "requires".
def Requiring : Diagnostic<"requires {0}">;
def RequiresNoCall : Diagnostic<"that {0} is never reached">;
def RequiresSize : Diagnostic<"{0} to hold {1}">;
def RequiresText : Diagnostic<"{0} to be a string">;
def RequiresBlock : Diagnostic<"{0} to be fit for release">;
def RequiresBlockOf : Diagnostic<"{0} to hold {1}, and be fit for release">;
def RequiresRoom : Diagnostic<"{0} to hold what {1} needs">;
def MoreRequirements : Diagnostic<"and {0} more such requirements">;
def TheAssert : Diagnostic<"the assert">;
def TheAccess : Diagnostic<"the access">;
def TheCall : Diagnostic<"the call">;
def SomePointer : Diagnostic<"a pointer">;

// What nobody checks. Each is worded to follow "assuming", and may name a
// function or a place.
def DoesNotFail : Diagnostic<"{0} does not fail">;
def OnlyScannedWrite : Diagnostic<"that only the scanned files write '{0}'">;
def FieldsAreSet : Diagnostic<"the fields of '{0}' are set before they are read">;
def CalleesDoNotFail : Diagnostic<"that nothing fails in the unknown "
  "code that {0} calls">;
def NoOverflow : Diagnostic<"no signed overflow">;
def TheConversion : Diagnostic<"the conversion">;
def StaysInBounds : Diagnostic<"{0} is in bounds">;
def CallSucceeds : Diagnostic<"{0} succeeds">;
def SetsMemory : Diagnostic<"{0} sets what it is given">;
def NoUnsetIsReadBack : Diagnostic<"that it reads back no unset byte that it "
                                   "stores">;
def NoAliasIsReleased : Diagnostic<"that no other pointer leads to what it "
                                   "releases">;
def IsNotReached : Diagnostic<"{0} is not reached">;
def TheCondition : Diagnostic<"the condition">;
def IsTrue : Diagnostic<"{0} holds">;
def IsInRange : Diagnostic<"{0} is in range">;

// Why something is undecided. Each may name a function.
class Reason<string format> {
  string Format = format;
  // Whether unrolling loops may still prove it.
  bit RestsOnLoops = false;
}

def REFUTE_REASON : Table<"Reason", ["Format", "RestsOnLoops"]>;

def NotModelled : Reason<"depends on a value that is undefined or not modelled">;
def DependsOnUnknown : Reason<"depends on what {0} gives, which is unknown">;
def MayHaveChanged : Reason<"depends on memory that may have changed">;
def DependsOnState : Reason<"depends on state at entry">;
def RecursiveCall : Reason<"calls {0} recursively">;
def CalleeNotEntered : Reason<"calls {0}, which was too large to enter">;
def CodeNotModelled : Reason<"is not modelled">;
def NeverHolds : Reason<"assumes what holds in no run">;
def StoresUnset : Reason<"may store an unset value for a later use">;
def CodeOverBudget : Reason<"is beyond the budget">;

let RestsOnLoops = true in {
  def OutOfBudget : Reason<"ran out of budget">;
  def DependsOnCallee : Reason<"depends on {0}, which was not entered">;
  def NoInvariant : Reason<"needs a loop invariant that was not found">;
  def LoopLeavesFlaw : Reason<
    "is a loop that may leave a null, dangling or unset value for a later use">;
  def NoWitness : Reason<"has neither a proof nor a witness">;
  def LeftAlone : Reason<"was left alone: it may fail, but not at this level">;
  def LostPointer : Reason<"uses a pointer that may be into any of several arrays">;
  def UnsureSize : Reason<
    "goes as far as outside data says, in memory of unknown size">;
  def UnsureCount : Reason<
    "may go beyond the count that the function tests for that pointer">;
  def CallsLostFunction : Reason<"may call, through a pointer, a function that "
    "can fail">;
}
