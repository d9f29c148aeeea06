//===- Limits.td - Budgets, limits, and what is left out ---*- tablegen -*-===//
//
// C++ reads each record as `limit::Name`.
//
//===----------------------------------------------------------------------===//

include "Base.td"

class Amount<int value, string what> {
  int Value = value;
  string Digits = !cast<string>(value);
  string What = what;
}

// In units of work.
class Budget<int value, string what> : Amount<value, what>;

class Limit<int value, string what, string past> : Amount<value, what> {
  string Past = past;
}

def REFUTE_BUDGET : Table<"Budget", ["Value"]>;
def REFUTE_LIMIT : Table<"Limit", ["Value"]>;

def : Page<"Budget", [{# Limits

refute never guesses. What it does not model, or has no budget for, is
`undecided` and gives no warning. The compile always goes on.

## Not checked

A verdict speaks of the [checks](checks.md) that are on. No check looks for these
faults, though a witness passes through none that the replay can see:

- leaks and data races;
- the address of a local variable that its function leaves in a struct, a global
  or an argument, until something uses it;
- the end of a compound literal, of a variable whose block comes from a macro, and
  of a temporary unless a call on it returns an address that is then kept;
- that a variable in the head of a range `for` or a `while` ends with each
  iteration, and that one ends before the destructor of an earlier one runs;
- null for a parameter that a declaration alone marks `nonnull`;
- an unset byte, past the first, among those that a library function reads, or
  after the line that `fgets` stores;
- the release of what the C library owns, `realloc` to size zero as a release,
  `delete` through a base without a virtual destructor, and a reference that is
  bound to null but not used;
- a write to a string literal, and a `memcpy` between ranges that overlap;
- a size given to `getline` that is not that of its block, and an object given to
  `stat` or `localtime_r` that is only a little too small;
- some preconditions of [the C++ library](cxx.md).

## Not modelled

| What | Effect |
|---|---|
| The size of memory behind an argument, a field or a global | Unless it is a [buffer with its length](checks.md), the verdict `requires` it of the callers, and those in view are checked |
| Whether a pointer from the callers is null or dangles, and whether what it points to is set | It is part of what the verdict `requires` that pointer to hold, and goes without saying for `this`, a reference and a `FILE *`. The callers in view are checked |
| What unknown code releases or leaves unset | Nothing, as part of `assuming` that it does not fail |
| A library call that may fail to set its output, such as `stat` or `>>`, or that seldom gives null, such as `localtime` | The verdict says `assuming` that it sets what it is given, or succeeds |
| Unset bytes that a function stores in its callers' memory, once something else may have written there | `undecided`. For a copied struct, or what a loop or a callee may not have set, the verdict says `assuming` that they are not read back |
| Two pointers from the callers that lead to one block | After the release of one, the verdict says `assuming` that the other leads elsewhere |
| The size of memory from unknown code | The verdict says `assuming` the access is in bounds |
| An array that ends a struct behind a pointer | It may have been allocated longer, so there is a warning only if the code's own test is off by one. Behind `this` or a reference, it is as long as declared |
| State that code out of view can write | It has no [invariants](state.md). Sites that rest on it are `undecided`, and fail at `level=state` |
| A constant address | Is taken to be a device's. Below 4096, an access that is not `volatile` is `undecided` |
| A placement `new` of an array whose length is no constant | `undecided` |
| Whether a `dynamic_cast` succeeds | An untested use of its result is `undecided` |
| Type-based aliasing | Any store may change what any other pointer reads, unless that is a variable whose address has not escaped |
| `volatile` and atomic reads | May yield anything; at a constant address, that is outside data. An atomic operation may change all shared memory |
| `setjmp` | Each variable that is assigned twice may hold anything |
| Inline assembly, target intrinsics, `va_arg`, fixed-point arithmetic, fused or reassociated floating operations, `bfloat`, IBM `long double` | Yield anything |
| Which handler catches an exception, and what value | Any may, as far as proofs go |
| Calls through pointers whose target the function does not set | Unknown callees; `undecided` if it takes the address of a function that can fail |
| Objective-C, CUDA and OpenCL | The file is skipped, and `verdicts` says so |
| Coroutines, blocks, OpenMP regions, Windows exception handling, templates that are never instantiated | Listed as `undecided` |

## Budgets

Budgets count work, never time, so the output is the same on every run and under
any load. A unit is about one step of a solver, or 50 to 100 ns. Each function
has an allowance, and each step of its analysis may spend a small multiple of it.
A file that overruns its budget is scanned once more, with allowances in proportion
to the sizes of its functions, so no verdict depends on where a function stands.
Only in such a file can `verdicts` use up budget that would have found a warning.

| Budget | Units |
|---|---|
{{#Rows}}
| {{What}} | {{Digits}} |
{{/Rows}}

}]>;

def : Page<"Limit", [{### The quick search

A compile and an editor have to stay fast, so the plugins and the language server
search less far than the command does. The option `thorough` makes them search as
far, and [performance](performance.md) tells what that costs and finds. There are
two differences, of which the second only applies to the Clang plugin:

- **Less work for each function.** In a small file, each step of the search for a
  failure has the function's full allowance. In a longer one, that falls with the
  square of the length, down to the least above, or six times that for the steps that
  find most. A function that calls no unknown code gets four times as much if it is
  small. If it takes no pointer either, it gets its full allowance, or twenty times
  the usual if it is large. The full allowance also stays for proofs, for dead
  branches, and for a small function that may use what it has released.
- **Unused functions of other headers.** A file *implements* a header if it defines
  a function which that header declares. An inline function of any other header is
  only checked if the file uses it, or if it divides by a parameter. Nor are
  [sequences of calls](state.md) sought in the classes of such a header. Nothing is
  left out if few functions are unused, if the file defines none itself, or with
  `verdicts`.

## Sizes

| Limit | Value | Past it |
|---|---|---|
{{#Rows}}
| {{What}} | {{Digits}} | {{Past}} |
{{/Rows}}

A loop with constant bounds is unrolled for as long as the budget lasts.
[Testing](testing.md) describes the oversized inputs that these limits are tried
on.

## Crashes

The private code generator also emits functions that the real compile drops, so
it can meet a bug of Clang that the build does not. The plugin runs with a stack
of 120 MB and survives a crash: it prints the remark `this file is not checked`,
and the object is written as usual.

One cost is Clang's own, and has no budget: lowering a chain of `&&` takes
quadratic time, 9 s for 10,000 terms.
}]>;

def FileWork : Budget<100000000,
  "A file">;
def FileWorkPerInstruction : Budget<4000,
  "More, for each of its IR instructions">;
def InputWork : Budget<600000,
  "The [search for inputs](input.md) in a compile, in steps of its machine">;
def InputWorkPerInstruction : Budget<60,
  "More, for each IR instruction">;
def ProjectInputWork : Budget<60000000,
  "That search in the command">;
def ProjectInputWorkPerInstruction : Budget<40000,
  "More, for each IR instruction of the scanned files">;
def ProjectInputAdvance : Budget<5000,
  "The part of that which it gets at first">;
def ProjectInputWorkPerBranch : Budget<2000000,
  "What each new branch that it reaches earns of the rest">;
def InputLaneWork : Budget<12000000000,
  "The most that one worker does of it">;
def Allowance : Budget<200000,
  "A function's allowance">;
def ClosedAllowance : Budget<10000000,
  "The same, if it takes no pointer and calls no unknown code">;
def AllowancePerInstruction : Budget<200,
  "More, for each of its IR instructions">;
def SearchAllowance : Budget<4500,
  "The least for a step of a [quick search](#the-quick-search)">;
def SearchAllowancePerInstruction : Budget<12,
  "More, for each of the function's IR instructions">;
def LeastAllowance : Budget<5000,
  "The least allowance in a file that overran">;
def CheapQueryWork : Budget<40000,
  "One query without Z3">;
def FullQueryWork : Budget<2000000,
  "One query with Z3">;
def ShrinkWork : Budget<4000000,
  "Shrinking one witness, at most">;
def SequenceWork : Budget<300000,
  "The search for [sequences of calls](state.md) in a file">;
def SequenceWorkPerInstruction : Budget<60,
  "More, for each IR instruction of the file">;
def InvariantWork : Budget<400000,
  "Finding the [invariants](state.md) of a group of related variables; three times that "
  "for a state machine">;
def ReplayWork : Budget<20000,
  "Replaying a witness, at least">;

def ThoroughLines : Limit<100,
  "Lines of code in the functions of a compile",
  "The search is [quick](#the-quick-search)">;
def ClosedCost : Limit<1500,
  "IR instructions of a function that takes no pointer and calls no unknown code, "
  "with its callees",
  "The search in it is [quick](#the-quick-search) too">;
def UnusedFunctions : Limit<24,
  "Functions that a compile does not use, in headers that its file does not "
  "implement",
  "A [quick search](#the-quick-search) leaves them out">;
def Nesting : Limit<256,
  "Loops and entered calls, nested",
  "The rest is `undecided`">;
def TangledCycles : Limit<4,
  "Cycles with several entries (by `goto`), nested",
  "The rest is `undecided`">;
def Terms : Limit<400000,
  "Terms in one run, which bounds memory",
  "The rest is `undecided`">;
def TermsPerInstruction : Limit<20,
  "More terms, for each instruction",
  "The rest is `undecided`">;
def ValueBits : Limit<4096,
  "Bits of one value",
  "It may be anything">;
def PeeledIterations : Limit<32,
  "Iterations analysed one by one, in a loop that value ranges show to be short",
  "One more stands for the rest">;
def Iterations : Limit<260,
  "Unrolled iterations of one loop that depend on the inputs",
  "`verified within bounds`, or `undecided`">;
def RecordWriters : Limit<16,
  "Files that write one public struct",
  "It has no [invariants](state.md)">;
def OperationCost : Limit<1500,
  "IR instructions of a function in a sequence of calls, with its callees",
  "It is left out">;
def SequenceSlots : Limit<24,
  "Numbers in the state that a sequence builds up",
  "There is no search">;
def SequenceCalls : Limit<1100,
  "Equal calls in a row",
  "The search goes no further">;
def Reentries : Limit<24,
  "Unrolled recursive calls",
  "`verified within bounds`, or `undecided`">;
def ReplayedIterations : Limit<200000,
  "Iterations of a witness that follows from a counter",
  "No warning">;
def InputIterations : Limit<8,
  "Iterations of a loop that the input ends, on the way to a site behind read"
  " wrappers",
  "No warning">;
def ProofCallees : Limit<3000,
  "Instructions of callees that one run enters for proofs; more when "
  "unrolling",
  "The call is known by its summary only">;
def WitnessCallees : Limit<6000,
  "The same for witnesses",
  "The call is known by its summary only">;
def InputCallees : Limit<200000,
  "The same through read wrappers",
  "The call is known by its summary only">;
def Hazards : Limit<48,
  "Ways to fail in one summary; accesses in one",
  "Callers do not look for the others">;
def AccessPathDepth : Limit<8,
  "Pointers that an access path goes through",
  "The summary does not name the value">;
def ForeignSummaries : Limit<256,
  "Summaries of other files for one call that leaves a file; an eighth if "
  "they reach a recursion",
  "Callers do not look for their failures">;
def Writes : Limit<4096,
  "Writes that one read looks back through",
  "It may give anything">;
def ScopeMarks : Limit<10000,
  "Places in a function at which a proof follows the scope of a variable",
  "Uses of the other variables whose addresses get out are `undecided`">;
def Joins : Limit<200,
  "Joins that one read looks back through",
  "It may give anything">;
def TableEntries : Limit<1024,
  "Numbers in a constant table that is read at a variable index",
  "It may give anything">;
def TableAddresses : Limit<12,
  "Addresses in such a table",
  "It may give anything">;
def BufferCount : Limit<1073741824,
  "The length of a buffer argument",
  "No access leaves it">;
def HeapBytes : Limit<1073741824,
  "Bytes of a heap block in a witness",
  "No warning">;
def ContainerBytes : Limit<262144,
  "Bytes in a container that a witness gives to a function",
  "No warning">;
def StackBytes : Limit<1048576,
  "Bytes of a variable-length array in a witness",
  "No warning">;
def ProofTests : Limit<48,
  "Earlier tests in one proof",
  "The others are ignored">;
def DeadBranchTests : Limit<12,
  "Earlier tests in one dead branch",
  "The others are ignored">;
def DeadBranchInputs : Limit<8,
  "Inputs that one of those depends on",
  "The test is ignored">;
