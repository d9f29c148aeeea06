//===- Findings.td - Warnings and their notes --------------*- tablegen -*-===//

// Dead branches.
def DeadBranch : Diagnostic<"branch is dead: '{0}' contradicts {1}">;
def HoldsFromHere : Diagnostic<"'{0}' holds from here">;

// Counterexamples.
def DivisionByZero : Diagnostic<"division by zero">;
def FloatDivisionByZero : Diagnostic<"floating-point division by zero">;
def DivisionOverflows : Diagnostic<"division overflows">;
def SignedOverflow : Diagnostic<"signed overflow">;
def BadShift : Diagnostic<"shift by {0} is out of range for {1} bits">;
def BadIndex : Diagnostic<"index {0} is outside an array of {1}">;
def BadAccess : Diagnostic<"access of {0} at offset {1} is outside {2} of {3}">;
def SomeVariable : Diagnostic<"an object">;
def HeapBlock : Diagnostic<"a heap block">;
def MemberArray : Diagnostic<"a member array">;
def InLibraryCall : Diagnostic<"in '{0}', {1}">;
def AllocatedHere : Diagnostic<"the object of {0} is allocated here">;
def BufferHolds : Diagnostic<"'{0}' holds {1}">;
def CountOfBytes : Diagnostic<"'{0}' bytes">;
def CountOfUnits : Diagnostic<"{1} * '{0}' bytes">;
def CountOfElements : Diagnostic<"'{0}' elements">;
def AndAtLeast : Diagnostic<"{0}, and at least {1}">;
def Element : Diagnostic<"element">;
def Byte : Diagnostic<"byte">;
def NullIsUsed : Diagnostic<"null pointer is dereferenced">;
def NullIsCalled : Diagnostic<"null pointer is called">;
def NullIsPassed : Diagnostic<"'{0}' needs an object, but is given a null pointer">;
def UsedAfterEnd : Diagnostic<"{0} is used after {1}">;
def PassedAfterEnd : Diagnostic<"{0} is passed to '{1}' after {2}">;
def LocalIsReturned : Diagnostic<"the address of {0} is returned">;
def ReleasedIsReturned : Diagnostic<"{0} is returned after its release">;
def FixedAddress : Diagnostic<"a fixed address">;
def ReleasedAgain : Diagnostic<"{0} is released again">;
def ItsRelease : Diagnostic<"its release">;
def ItsScope : Diagnostic<"the end of its scope">;
def SomeMemory : Diagnostic<"memory">;
def SomeStream : Diagnostic<"a stream">;
def LocalVariable : Diagnostic<"a local variable">;
def NotABlock : Diagnostic<"{0} is given {1}, which is not on the heap">;
def InsideBlock : Diagnostic<"{0} is given an address {1} into a heap block">;
def WrongRelease : Diagnostic<"{0} is given a block from {1}">;
def BlockAllocatedHere : Diagnostic<"it is allocated here">;
def DeclaredHere : Diagnostic<"it is declared here">;
def UsedHere : Diagnostic<"it is used here">;
def ReleasedHere : Diagnostic<"it is released here">;
def ScopeEndsHere : Diagnostic<"its scope ends here">;
def NeverSet : Diagnostic<"an unset value">;
def NeverSetVariable : Diagnostic<"the unset value of {0}">;
def NeverSetIn : Diagnostic<"an unset value from {0}">;
def DecidesBranch : Diagnostic<"{0} decides a branch">;
def DecidesAddress : Diagnostic<"{0} decides an address">;
def IsDivisor : Diagnostic<"{0} is a divisor">;
def IsReturned : Diagnostic<"{0} is returned">;
def IsPassed : Diagnostic<"{0} is passed to '{1}'">;
def IsRead : Diagnostic<"{0} is read by '{1}'">;
def AssertionFails : Diagnostic<"assertion '{0}' fails">;
def SomeAssertionFails : Diagnostic<"assertion fails">;
def BrokenPrecondition : Diagnostic<"call to '{0}' breaks its precondition">;
def When : Diagnostic<"{0} when {1}">;
def Requires : Diagnostic<"'{0}' requires {1}">;
def MustNotFail : Diagnostic<"'{0}' requires that this is never reached">;
def Here : Diagnostic<"{0}; here {1}">;
def CallsHere : Diagnostic<"'{0}' calls '{1}' here">;
def FailingCall : Diagnostic<"failing call: {0}">;
def FailingCalls : Diagnostic<"failing calls: {0}">;
def Repeated : Diagnostic<"{0} {1} times">;
def After : Diagnostic<"after {0}">;
def AfterSomeCalls : Diagnostic<"after a sequence of calls">;
def AtFirstCall : Diagnostic<"at the first call">;
def OnNewObject : Diagnostic<"on a new '{0}'">;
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
def StaysInStruct : Diagnostic<
  "no sanitizer sees an access that leaves a member array but not its struct">;
def UseIsUnseen : Diagnostic<"the code that would use the pointer is not in view">;
def ClosedStream : Diagnostic<"no sanitizer sees the use of a closed stream">;
def ReadsDevice : Diagnostic<"it reads a device register">;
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
def LengthOf : Diagnostic<"strlen({0})">;
def ReadsText : Diagnostic<"'{0}' stores a text of length {1}">;
def FindsAt : Diagnostic<"{0} finds a match at offset {1}">;
def FindsNothing : Diagnostic<"{0} finds no match">;
def AtLine : Diagnostic<"{0} at line {1}">;
def DeviceRegister : Diagnostic<"the register read at line {0}">;
def LiesAfter : Diagnostic<"{0} points {1} bytes after {2}">;
def LeavesMemory : Diagnostic<"'{0}' leaves memory as it was">;
def NoValue : Diagnostic<"unset">;
def ValidPointer : Diagnostic<"a valid pointer">;
def IndirectCall : Diagnostic<"an indirect call">;
def Quoted : Diagnostic<"'{0}'">;
def Times : Diagnostic<"{0} ({1} times)">;
def Then : Diagnostic<", then ">;
def Both : Diagnostic<"{0} and {1}">;
