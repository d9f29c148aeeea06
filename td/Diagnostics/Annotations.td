//===- Annotations.td - Annotations, and required proofs ---*- tablegen -*-===//

// What fails.
def PostconditionFails : Diagnostic<"postcondition '{0}' fails">;
def InvariantFails : Diagnostic<"invariant '{0}' fails at the end of '{1}'">;
def LoopInvariantFails : Diagnostic<"loop invariant '{0}' fails">;
def AnnotationIsNotRun : Diagnostic<"the program does not test an annotation">;

// Why a function is undecided.
def AnnotationIgnored : Diagnostic<"the annotation at line {0} is ignored: {1}">;
def HasSideEffects : Diagnostic<"its condition may have side effects">;
def CannotEvaluate : Diagnostic<"its condition holds a lambda or a statement "
  "expression, or names a local variable">;
def WrongResultType : Diagnostic<"the function returns no number or pointer of "
  "the type that REFUTE_RESULT names">;
def NamesRecordParameter : Diagnostic<"it names a struct that is passed by "
  "value">;
def CannotShareParameters : Diagnostic<"the function takes an incomplete type, "
  "or one that the callee destroys">;
def BrokenAtStart : Diagnostic<"the first value of '{0}' is not known to meet "
  "'{1}', and no function has REFUTE_INITIALIZES({0})">;

// Each is worded to follow "assuming".
def Ensures : Diagnostic<"that '{0}' ensures {1}">;

// The annotation that would prove a site.
def WouldSettle : Diagnostic<"{0}; {1} would settle it">;
def OfferRequires : Diagnostic<"REFUTE_REQUIRES({0})">;
def OfferEnsures : Diagnostic<"REFUTE_ENSURES({0}) on '{1}'">;
def OfferResult : Diagnostic<"REFUTE_RESULT({0})">;
def OfferInvariant : Diagnostic<"REFUTE_INVARIANT({0}, {1})">;
def OfferClassInvariant : Diagnostic<"REFUTE_CLASS_INVARIANT({0})">;

// `require-verified`.
def MustBeVerified : Diagnostic<"'{0}' must be verified, but is {1}: {2}">;
def NothingToVerify : Diagnostic<"no function was scanned in the files that "
  "match '{0}' of require-verified">;
