//===- Containers.td - The C++ library ---------------------*- tablegen -*-===//

def BadElement : Diagnostic<"index {0} is outside a '{1}' of {2}">;
def Character : Diagnostic<"character">;
def Storage : Diagnostic<"a container's storage">;
def ThePrecondition : Diagnostic<"the precondition of '{0}'">;
def Holds : Diagnostic<"{0} holds">;
def CannotBuild : Diagnostic<"it would have to build a list or a map that it "
  "cannot name, or of several elements">;
def NoLibraryAssert : Diagnostic<"the library does not assert this condition, "
  "and no sanitizer sees it">;

def ReadsStrings : Diagnostic<"'{0}' reads {1}">;
def ReadsCharacter : Diagnostic<"'{0}' reads {1} as character {2}">;
def EndOfStream : Diagnostic<"nothing more">;
def CannotFeed : Diagnostic<"it would have to fill a stream that the function "
  "opens, or with lines that it cannot spell">;
def TheLibrary : Diagnostic<"the C++ library">;
