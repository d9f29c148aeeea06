//===- Primitives.td - What models are made of -------------*- tablegen -*-===//
//
// A value is a pointer or a 64-bit number. Within one call, an expression that is
// written twice is computed once, where it is first needed.
//
//===----------------------------------------------------------------------===//

class Primitive;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

// (Number n), or just n.
def Number : Primitive;
// (Argument n), counted from 0. An integer is extended as the signature says.
def Argument : Primitive;
// Numbers that depend on the target.
def PointerBytes : Primitive;
def LongBytes : Primitive;
def IntMax : Primitive;
def RandMax : Primitive;

def Add : Primitive;
def Sub : Primitive;
// Unsigned, and all ones if the product does not fit.
def Mul : Primitive;
// Unsigned.
def Min : Primitive;
def And : Primitive;
def Or : Primitive;
// Signed. Comparisons give 0 or 1.
def Less : Primitive;
def Equal : Primitive;
// (If condition, then, else)
def If : Primitive;
// (Narrow number, bits, is_signed): its low bits, extended again.
def Narrow : Primitive;
// (Digits number, base): how many it takes to write the unsigned number.
def Digits : Primitive;
// (NetworkOrder number, bits)
def NetworkOrder : Primitive;
// (At pointer, bytes)
def At : Primitive;
// (Load pointer, bytes) and (LoadPointer pointer).
def Load : Primitive;
def LoadPointer : Primitive;

//===----------------------------------------------------------------------===//
// Values that the arguments do not settle
//===----------------------------------------------------------------------===//

// Any value of the result's type. A model has one Any or Choose at most, and
// what a witness prints as the result is that value.
def Any : Primitive;
// (Choose least, most): the least is a constant, and the most is unsigned.
def Choose : Primitive;
// (ChooseLength buffer, least, most): the length of a text from outside.
def ChooseLength : Primitive;
// A value that no witness may rely on. (Unknown least, most) gives its range,
// and a third operand tells two such values apart.
def Unknown : Primitive;
// What LLVM's constant folder makes of the call.
def Folded : Primitive;

//===----------------------------------------------------------------------===//
// Texts. A replay computes these from the bytes.
//===----------------------------------------------------------------------===//

// (Length text): how far the first zero byte is.
def Length : Primitive;
// (Compare a, b, limit, is_text, ignores_case): less than, equal to or above 0.
def Compare : Primitive;
// (Find bytes, byte, limit), (FindLast bytes, byte, limit) and
// (FindText text, part): a position, or -1.
def Find : Primitive;
def FindLast : Primitive;
def FindText : Primitive;
// (Span text, set, is_in_set): how many characters at the start are so.
def Span : Primitive;
// (Parse text, base, end): the number that it spells. Where that ends is stored
// at `end`, unless it is 0 or null.
def Parse : Primitive;
// (Classify character, class): 0, or not. Classes are numbered as the bits of
// glibc's table are.
def Classify : Primitive;
// (ChangeCase character, to_upper)
def ChangeCase : Primitive;
// (CharacterTable n): where glibc keeps the address of its table of classes
// (0), of lower case (1) or of upper case (2).
def CharacterTable : Primitive;
// (Printed format): the length of what `printf` makes of the arguments after
// the format.
def Printed : Primitive;

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

def Do : Primitive;
// (When condition, step...)
def When : Primitive;
def Returns : Primitive;

// (Bytes pointer, count) names memory for the steps below. If the pointer is
// into what an argument points to, it is a site of `bounds`.
def Bytes : Primitive;
// (Read bytes) reads them all. (MayRead bytes) can stop early, so leaving the
// object is no warning there, and only rules out a proof.
def Read : Primitive;
def MayRead : Primitive;
// (Copy to, from), (Fill bytes, byte) and (Store bytes, value).
def Copy : Primitive;
def Fill : Primitive;
def Store : Primitive;
// (Write bytes) stores values that are not modelled; (Write pointer) does so
// anywhere in the object.
def Write : Primitive;
// (Change pointer) may store anything in the object, as unknown code may.
def Change : Primitive;
// (Input bytes, most) stores outside data, where `most` bytes were asked for.
// With InputText, the last of the bytes is the first that is zero; more data may
// follow it, up to `most`.
def Input : Primitive;
def InputText : Primitive;
// (Print bytes) stores what is Printed, cut to fit, and a zero.
def Print : Primitive;
// (Prints format) reads the strings that it prints. (Scans format) stores
// what it converts, and returns their count; (Scans format, text) takes them
// from a text. For each call, these two and Printed get the steps that its
// format stands for in place of the format.
def Prints : Primitive;
def Scans : Primitive;

// (Allocate size) gives new memory; null too, unless the model NeverFails.
def Allocate : Primitive;
// (Carry new, old, size) copies as much of the old block as the new one holds.
def Carry : Primitive;
// (Release pointer) ends a block, or a stream. It is a site of `lifetime`.
def Release : Primitive;
// (Handle argument): it points to an object of the library's own, such as a
// `FILE`. It is a site of `null` and of `lifetime`.
def Handle : Primitive;

// (Divisor argument) is a site of `div-zero`.
def Divisor : Primitive;
// (Index argument, argument) is a site of `bounds`: the first is below the
// second. (Requires argument) is one of `require`: it is not zero.
def Index : Primitive;
def Requires : Primitive;
// The call stands for a precondition that is not checked.
def Unchecked : Primitive;
// (Escape pointer): from now on, a pointer of which nothing is known may lead to
// its object.
def Escape : Primitive;
// (Ensures condition): a replay in which it is false is no real run. Proofs
// do not rely on it.
def Ensures : Primitive;

// These end the run: as a failed assert; as one if a testing macro calls it;
// and as no failure.
def FailAssert : Primitive;
def Abort : Primitive;
def Exit : Primitive;
// C++ exceptions: (Throw exception, type); (Catch exception), which enters a
// handler, and (Catch exception, 0), which only gives the object. The end of a
// handler may run a destructor of the program's.
def Throw : Primitive;
def Rethrow : Primitive;
def Catch : Primitive;
def EndCatch : Primitive;

//===----------------------------------------------------------------------===//
// Marks, which say something of the whole function
//===----------------------------------------------------------------------===//

// It changes nothing but what its steps do, not even `errno`, and gives equal
// results for equal arguments and memory.
def Pure : Primitive;
// Its result, and what that points to, is data from outside the program.
def Outside : Primitive;
// Its result is never null.
def NeverFails : Primitive;
// Its result is null so often that a caller has to test it.
def MayFail : Primitive;
// (Family n): what it allocates or releases goes with `new` (1), `new[]` (2)
// or `fopen` (3), and not with `malloc`.
def Family : Primitive;
// It may block, or write a file. Meanwhile a signal handler, another process or
// a mapped file may change any memory that is not private to a function.
def Waits : Primitive;
// It works on a `FILE` or a C++ stream. If the module has a function that
// Redirects one to the program's memory, both count as unknown.
def UsesStream : Primitive;
def Redirects : Primitive;
// It is `>>` or `<<`. The model holds only for `std::cin` and its like.
def StandardStream : Primitive;
// Its first argument is a C++ stream. What it reads is outside data only if that
// is `std::cin`, an `ifstream`, or an argument of the function that is run.
def FromStream : Primitive;
// It tells how an earlier read went.
def TestsRead : Primitive;
// It may make a stream give again what was read or written before.
def Rewinds : Primitive;
// (Peeks flags): so do these flags, unless they are zero.
def Peeks : Primitive;
// Its first argument decides what a stream or a generator gives next.
def Presets : Primitive;
// It counts as unknown, and it sorts or links what it is given. Nobody could
// assume that it changes nothing, nor choose what it stores.
def Rearranges : Primitive;
// It counts as unknown, and what is read from the descriptors that it makes, or
// from the environment, may be what the program has put there.
def LoopsBack : Primitive;

//===----------------------------------------------------------------------===//
// Shorthands
//===----------------------------------------------------------------------===//

defvar A0 = (Argument 0);
defvar A1 = (Argument 1);
defvar A2 = (Argument 2);
defvar A3 = (Argument 3);
defvar A4 = (Argument 4);
defvar A5 = (Argument 5);
defvar NoLimit = -1;

// The bytes of a text with its zero, and no more than `limit` of those.
class Text<dag text> { dag All = (Bytes text, (Add (Length text), 1)); }
class Prefix<dag text, dag limit> {
  dag All = (Bytes text, (Min (Add (Length text), 1), limit));
}
// Stores a struct at `pointer`, unless that is null. Its layout is up to the
// target, so `least` is a size that it has on each.
class StoresStruct<dag pointer, dag least> {
  dag Step = (When pointer, (MayRead (Bytes pointer, least)), (Change pointer));
}
// `pointer` if the call succeeds, and else null.
class OrNull<dag pointer> { dag Result = (Returns (If (Any), pointer, 0)); }
// `result`, but -1 for a descriptor that is negative.
class OnDescriptor<dag result> {
  dag Result = (Returns (If (Less A0, 0), -1, result));
}
defvar ZeroOrError = (Choose -1, 0);
defvar CountOrError = (Choose -1, (IntMax));
