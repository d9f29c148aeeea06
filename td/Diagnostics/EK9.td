//===- EK9.td - Messages of the EK9 front end --------------*- tablegen -*-===//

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

def ChainTooLong : Diagnostic<"its file calls into a chain of files that is "
  "too long to prove">;
