//===- Asserts.td - The names of asserts and handlers ------*- tablegen -*-===//
//
// The only place where the spelling of a name counts. A name is put in lower
// case and matched against these patterns, in which `*` is any text and `?` any
// character. It is consulted only where the code does not tell.
//
//===----------------------------------------------------------------------===//

include "Base.td"

class AssertNameKind;

// A macro that is an assert, though this build defines it to do nothing.
def Macro : AssertNameKind;
// A function that does not return, has no visible body, and reports a failed
// assert if a macro calls it after a test.
def Handler : AssertNameKind;
// Such a function that is no handler, whatever else it matches: callers may
// count on the way it ends.
def Escape : AssertNameKind;
// Such a function that is no handler merely because it is given the text of the
// condition.
def ErrorReport : AssertNameKind;

class AssertName<AssertNameKind kind, string pattern> {
  AssertNameKind Kind = kind;
  string Pattern = pattern;
}

def REFUTE_ASSERT_NAME : Table<"AssertName", ["Kind", "Pattern"]>;

multiclass Names<AssertNameKind kind, list<string> patterns> {
  foreach pattern = patterns in def : AssertName<kind, pattern>;
}

defm : Names<Macro, ["*assert*", "*check", "*check_??", "*expects*",
  "*require*", "*precondition*"]>;
defm : Names<Handler, ["*assert*", "*abort*", "*terminate*", "*checkfail*",
  "*check_fail*", "*messagefatal*", "*violation*", "__builtin_*trap"]>;
defm : Names<Escape, ["*throw*", "*raise*", "*exit*", "*jmp*"]>;
defm : Names<ErrorReport, ["*error*"]>;
