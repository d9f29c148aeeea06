//===- Input.td - Failures that come of a file -------------*- tablegen -*-===//

def TheFile : Diagnostic<"the file">;
def TheBuffer : Diagnostic<"the buffer">;
def OneByte : Diagnostic<"byte {0} of {1}">;
def SomeBytes : Diagnostic<"bytes {0}..{1} of {2}">;
def Is : Diagnostic<"{0} is {1}">;
def Are : Diagnostic<"{0} are {1}">;
def HasSize : Diagnostic<"{0} has {1}">;
def WordIs : Diagnostic<"argv[{0}] is '{1}'">;

def ReadHere : Diagnostic<"read here">;
def StoredHere : Diagnostic<"a value that follows from the input is stored here">;
def WrapsHere : Diagnostic<"a signed operation on it overflows here, and wraps">;
def FailingCommand : Diagnostic<"failing command: {0}">;
def HoldsBytes : Diagnostic<"{0} has {1}: {2}">;
def IsEmpty : Diagnostic<"{0} is empty">;
def IsMissing : Diagnostic<"{0} does not exist">;

def InputScriptHeading : Diagnostic<"Builds the program, and runs it on the file "
                                    "of the same name. It is meant to fail.">;
def Searching : Diagnostic<"searching for inputs">;
def TheSearch : Diagnostic<"the search for inputs">;
def BadEffort : Diagnostic<"'{0}' is no effort; give a number from 0 to {1}">;
