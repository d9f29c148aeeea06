//===- Harness.cpp - The source text of a reproducer ----------------------===//

#include "Harness.h"
#include "Sequence.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Records.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

/// How far each object that a pointer input leads to reaches either way.
static constexpr int64_t Reach = 1 << 20;

std::string refute::comment(StringRef Text) {
  std::string Safe;
  for (char Character : Text) {
    if (Character == '/' && Safe.ends_with('*'))
      Safe += ' ';
    Safe += isSpace(Character) ? ' ' : Character;
  }
  return "/* " + Safe + " */";
}

static bool isIdentifier(StringRef Name) {
  return identifiersIn(Name) == SmallVector<StringRef>{Name};
}

static std::string labelled(StringRef Symbol) {
  std::string Text;
  raw_string_ostream(Text).write_escaped(
      GlobalValue::dropLLVMManglingEscape(Symbol));
  return " __asm__(\"" + Text + "\")";
}

/// Whether the object of the pointer \p In has to be a real block: its size
/// counts, or the run releases it.
static bool isOnHeap(const Input &In) {
  return In.BufferBytes || (In.Container && In.Container->Spare) ||
         (In.ReleasedAs && In.ReleasedAs != BlockFamily::Stream);
}

/// The expression that allocates that block, and leaves it zeroed.
static std::string allocation(const Input &In) {
  // AddressSanitizer takes an empty block for one of a byte.
  constexpr uint64_t Spare = 16;
  if (In.BufferBytes == 0U && !In.ReleasedAs)
    return formatv("(char *)__builtin_calloc({0}, 1) + {0}", Spare);
  uint64_t Size = In.BufferBytes.value_or(Reach);
  std::string Block =
      In.ReleasedAs == BlockFamily::NewArray
          ? formatv("new char[{0}]()", Size).str()
      : In.ReleasedAs == BlockFamily::New
          ? formatv("(char *)__builtin_memset(operator new({0}), 0, {0})", Size)
                .str()
          : formatv("(char *)__builtin_calloc({0}, 1)", Size).str();
  return In.BlockStart ? formatv("{0} + {1}", Block, -In.BlockStart).str()
                       : Block;
}

Harness::Harness(Program &P, const Counterexample &C, bool IsCxx)
    : P(P), C(C), Inputs(C.Failing.Inputs), IsCxx(IsCxx),
      Meanings(Wording(P, *C.Entry, Inputs).meanings()) {
  for (unsigned Index : inOrderOfStores())
    if (const Input &In = Inputs[Index];
        In.Kind == Input::Result || In.Kind == Input::Output)
      OfCall[{In.Call, In.Occurrence}].push_back(Index);
  for (const ExternalCall &Made : C.Failing.External)
    if (!Made.Callee)
      Callbacks[Made.Through].push_back(&Made);
}

void Harness::refuse(std::string Reason) {
  if (Obstacle.empty())
    Obstacle = std::move(Reason);
}

std::string Harness::typeName(Type *T, bool IsSigned) {
  if (T->isVoidTy() || T->isPointerTy())
    return T->isVoidTy() ? "void" : "void *";
  // Two floats travel in a register as one double does.
  if (T->isDoubleTy() ||
      T == FixedVectorType::get(Type::getFloatTy(T->getContext()), 2))
    return "double";
  if (T->isFloatTy() || T->isX86_FP80Ty())
    return T->isFloatTy() ? "float" : "long double";
  if (T->isIntegerTy() && T->getIntegerBitWidth() <= 128) {
    static constexpr StringLiteral Names[] = {"char", "short", "int",
                                              "long long", "__int128"};
    unsigned Size = Log2_32_Ceil(std::max(T->getIntegerBitWidth(), 8U)) - 3;
    StringRef Sign = !IsSigned ? "unsigned " : Size == 0 ? "signed " : "";
    return (Sign + Names[Size]).str();
  }
  std::string Printed;
  raw_string_ostream(Printed) << *T;
  refuse(message(diag::CannotPass, Printed));
  return "int";
}

std::string Harness::literal(const APInt &Bits, Type *T, bool IsSigned) {
  if (T->isIntegerTy() || T->isPointerTy()) {
    std::string Cast = T->isPointerTy() && !Bits.isZero() ? "(void *)" : "";
    if (Bits.getBitWidth() <= 64 || Bits.isIntN(63))
      return Cast + toString(Bits, 10, IsSigned && Bits.getBitWidth() > 1);
    APInt Wide = Bits.zext(128);
    return formatv("(unsigned __int128){0}u << 64 | {1}u",
                   Wide.extractBitsAsZExtValue(64, 64),
                   Wide.extractBitsAsZExtValue(64, 0));
  }
  if (!T->isFloatingPointTy() && Bits.getBitWidth() != 64)
    return "0";
  APFloat Number(T->isFloatingPointTy() ? T->getFltSemantics()
                                        : APFloat::IEEEdouble(),
                 Bits);
  if (Number.isNaN())
    return "__builtin_nan(\"\")";
  if (Number.isInfinity())
    return Number.isNegative() ? "-__builtin_inf()" : "__builtin_inf()";
  SmallString<32> Text;
  Number.toString(Text);
  return (Text + (Text.find_first_of(".E") == StringRef::npos ? ".0" : "") +
          (T->isX86_FP80Ty() ? "L" : ""))
      .str();
}

/// Where the pointer input number \p Index points.
std::string Harness::pointer(unsigned Index) {
  if (Inputs[Index].Value.isZero())
    return "0";
  int64_t Distance = 0;
  for (; Inputs[Index].SameObject >= 0; Index = Inputs[Index].SameObject)
    Distance += Inputs[Index].Distance;
  if (isOnHeap(Inputs[Index]))
    return formatv("refute_buffer{0}", Index);
  if (Callbacks.contains(Index))
    return formatv("(char *)refute_callback{0}", Index);
  std::string Start = formatv(
      "OBJECT({0})", Objects.try_emplace(Index, Objects.size()).first->second);
  return Distance ? formatv("({0} + {1})", Start, Distance) : Start;
}

/// The scalar of type \p T that the inputs numbered \p Parts make up.
std::string Harness::valueOf(ArrayRef<unsigned> Parts, Type *T, bool IsSigned) {
  if (Parts.size() == 1 && Inputs[Parts[0]].IsPointer)
    return (T->isPointerTy() ? "(void *)" : "(long)") + pointer(Parts[0]);
  unsigned Width = P.layout().getTypeSizeInBits(T);
  APInt Bits(Width, 0);
  for (unsigned Index : Parts)
    Bits |= Inputs[Index].Value.zextOrTrunc(Width).shl(
        std::min<uint64_t>(Inputs[Index].Offset * 8, Width));
  return literal(Bits, T, IsSigned);
}

/// The statements that put input number \p Index at its offset from \p Base.
std::string Harness::store(StringRef Base, unsigned Index) {
  const Input &In = Inputs[Index];
  if (std::abs(In.Offset) >= Reach - 16)
    refuse(diag::ObjectTooLarge);
  if (std::optional<std::string> Made = storeContainer(Base, Index))
    return *Made;
  auto Set = [&](StringRef Type, int64_t Offset, StringRef Value) {
    return formatv("  SET({0}, {1}, {2}, {3});", Base, Offset, Type, Value)
        .str();
  };
  std::string Text;
  unsigned Width = alignTo(In.Value.getBitWidth(), 8);
  if (In.IsLength) {
    uint64_t Length = In.Value.getLimitedValue();
    if (Length >= Reach / 2)
      refuse(diag::ObjectTooLarge);
    Text = formatv("  __builtin_memset((char *)({0}) + {1}, {2}, {3});", Base,
                   In.Offset, int(In.Filler), Length)
               .str() +
           Set("char", In.Offset + static_cast<int64_t>(Length), "0");
  } else if (In.IsPointer) {
    Text = Set("void *", In.Offset, pointer(Index));
  } else if (isPowerOf2_32(Width) && Width <= 64) {
    Type *T = Type::getIntNTy(C.Entry->getContext(), Width);
    Text = Set(typeName(T), In.Offset, literal(In.Value.zext(Width), T));
  } else {
    for (unsigned Byte : seq(Width / 8))
      Text +=
          Set("char", In.Offset + Byte,
              utostr(In.Value.zext(Width).extractBitsAsZExtValue(8, Byte * 8)));
  }
  return Text +
         (Meanings[Index].empty() ? "" : " " + comment(Meanings[Index])) + "\n";
}

std::string Harness::addressOf(const GlobalVariable &G) {
  auto [Entry, IsNew] = Globals.try_emplace(&G);
  if (!IsNew)
    return Entry->second;
  if (!IsCxx && G.getParent() == &P.module() && isIdentifier(G.getName()))
    return Entry->second = "&" + G.getName().str();
  Entry->second = formatv("refute_global{0}", Globals.size());
  Declarations += formatv("extern {0}char {1}[]{2};\n",
                          G.isThreadLocal() ? "__thread " : "", Entry->second,
                          labelled(G.getName()));
  return Entry->second;
}

/// The inputs that the run used. Texts come first, as others may change some of
/// their characters.
SmallVector<unsigned> Harness::inOrderOfStores() const {
  SmallVector<unsigned> Order;
  for (bool IsLength : {true, false})
    for (auto [Index, In] : enumerate(Inputs))
      if (In.IsLength == IsLength && !In.IsIgnored && !In.Container)
        Order.push_back(Index);
  // A container is made of its elements, so the innermost comes first.
  for (unsigned Index : reverse(seq(Inputs.size())))
    if (Inputs[Index].Container)
      Order.push_back(Index);
  return Order;
}

std::string Harness::fillMemory() {
  std::string Text;
  for (auto [Index, In] : enumerate(Inputs)) {
    if (In.Kind == Input::Device)
      refuse(diag::ReadsDevice);
    if (isOnHeap(In)) {
      Declarations += formatv("static char *refute_buffer{0};\n", Index);
      Text += formatv("  refute_buffer{0} = {1};\n", Index,
                      In.Container && In.Container->Spare ? blockOf(In)
                                                          : allocation(In));
    }
  }
  for (unsigned Index : inOrderOfStores()) {
    const Input &In = Inputs[Index];
    if (In.Kind != Input::Memory)
      continue;
    if (!In.Global) {
      // New objects hold zeros.
      if (!Inputs[In.Parent].Value.isZero() &&
          Inputs[In.Parent].SameObject < 0 &&
          (!In.Value.isZero() || In.Causes || In.Steers ||
           any_of(Inputs, std::mem_fn(&Input::IsLength))))
        Text += store(pointer(In.Parent), Index);
    } else if (In.Global->hasLocalLinkage() &&
               In.Global->getParent() != &P.module()) {
      if (In.Causes || In.Steers)
        refuse(message(diag::HiddenVariable,
                       P.host(*In.Global).variable(*In.Global).Name));
    } else if (Supplied.contains(In.Global) ||
               !(In.Global->isDeclaration() || In.Global->isConstant())) {
      Text += store(addressOf(*In.Global), Index);
    }
  }
  return Text;
}

std::string Harness::parameterType(const Argument &A) {
  if (!A.hasByValAttr())
    return typeName(A.getType(), !A.hasZExtAttr());
  std::string Name = formatv("refute_bytes{0}", A.getArgNo());
  uint64_t Size = P.sizeOf(A).value_or(0);
  // A smaller struct of bytes would be passed in registers.
  if (Size <= 16)
    refuse(message(diag::CannotPass, formatv("byval({0})", Size).str()));
  Declarations += formatv("typedef struct {{ char bytes[{0}]; } "
                          "__attribute__((aligned({1}))) {2};\n",
                          Size, A.getParamAlign().valueOrOne().value(), Name);
  return Name;
}

/// Whether C can call \p Source with one scalar for each IR argument.
static bool takesScalars(const Function &F, const SourceFunction &Source) {
  return isIdentifier(F.getName()) && !F.hasStructRetAttr() &&
         Source.Parameters.size() == F.arg_size() &&
         all_of(Source.Parameters, [](const SourceParameter &Parameter) {
           return Parameter.Type->Kind != SourceType::Record &&
                  Parameter.Type->Kind != SourceType::Opaque;
         });
}

/// The name by which \p F is called: its own, or else \p Alias, which is
/// declared with the parameters \p Types.
std::string Harness::callee(const Function &F, ArrayRef<std::string> Types,
                            std::string Alias) {
  if (!IsCxx && takesScalars(F, P.host(F).function(F))) {
    Declarations += ("#undef " + F.getName() + "\n").str();
    return F.getName().str();
  }
  Declarations += formatv("void {0}({1}){2};\n", Alias,
                          Types.empty() ? "void" : join(Types, ", "),
                          labelled(F.getName()));
  return Alias;
}

std::string Harness::callEntry() {
  const Function &F = *C.Entry;
  if (F.getName().starts_with("__cxx_global_var_init"))
    return {};
  SmallVector<SmallVector<unsigned, 1>> Parts(F.arg_size());
  for (auto [Index, In] : enumerate(Inputs))
    if (In.Kind == Input::Argument)
      Parts[In.ArgNo].push_back(Index);

  SmallVector<std::string> Types, Values;
  for (const Argument &A : F.args()) {
    Types.push_back(parameterType(A));
    Values.push_back(
        (A.hasByValAttr() ? "*(" + Types.back() + " *)" : std::string()) +
        valueOf(Parts[A.getArgNo()], A.getType(), !A.hasZExtAttr()));
  }
  return formatv("  {0}\n  {1}({2});\n", comment(Wording(P, F, Inputs).call()),
                 callee(F, Types, "refute_entry"), join(Values, ", "));
}

std::string Harness::callSequence() {
  SequenceWording Words(P, C.Sequence);
  std::string Text;
  if (uint64_t Bytes = C.Sequence.ObjectBytes)
    Text += formatv("  void *object = operator new({0});\n", Bytes);
  for (auto [Index, Call] : enumerate(C.Sequence.Calls)) {
    const Function &F = *Call.Callee;
    MemberMark Mark = memberMark(F);
    if (Mark.Of && Mark.Kind == MemberKind::DefaultConstructor) {
      Text = formatv("  void *object = ::new {0};\n", Words.Class);
      continue;
    }
    SmallVector<std::string> Types, Values;
    for (auto [A, Given] : zip(F.args(), Call.Arguments)) {
      Types.push_back(parameterType(A));
      Values.push_back(!A.getType()->isPointerTy()
                           ? literal(Given, A.getType(), !A.hasZExtAttr())
                       : Mark.Of && A.getArgNo() == 0 ? "object"
                                                      : "(void *)refute_zeros");
    }
    Text += formatv(
        "  {0}\n  {1}{2}({3});\n", comment(Words.statement(Index)),
        Call.Times == 1 ? ""
                        : formatv("for (refute_done = 0; refute_done < {0}; "
                                  "++refute_done)\n    ",
                                  Call.Times)
                              .str(),
        callee(F, Types, formatv("refute_call{0}", Index)), join(Values, ", "));
  }
  if (StringRef(Text).contains("refute_zeros"))
    Declarations += formatv("static long refute_zeros[{0} / sizeof(long)];\n",
                            CallSequence::BufferBytes);
  if (StringRef(Text).contains("refute_done"))
    Declarations += "static int refute_done;\n";
  return Text;
}

std::string Harness::write() {
  if (P.layout().isBigEndian())
    refuse(diag::ForeignTarget);
  defineVariables();
  defineStubs();
  std::string Body = fillMemory();
  std::string Streams = fillStreams();
  Body += Streams + (C.Sequence.Calls.empty() ? callEntry() : callSequence());

  // Clang emits a static function last, once the templates are instantiated
  // whose symbols it names.
  if (IsCxx)
    Definitions += formatv("static void refute_run(void) {{\n{0}}\n\n",
                           std::exchange(Body, "  refute_run();\n"));

  bool HasMain = any_of(C.Failing.Reached, [](const GlobalObject *Used) {
    return Used->getParent()->getFunction("main");
  });
  if (HasMain)
    Wrapped.emplace_back("main");
  Definitions += formatv("int {0}main(void) {{\n{1}  return 0;\n}\n",
                         HasMain ? "__wrap_" : "", Body);

  std::string Text;
  if (!Objects.empty())
    Text += formatv("static char refute_objects[{0}][2 * {1}] "
                    "__attribute__((aligned(64)));\n"
                    "#define OBJECT(number) (refute_objects[number] + {1})\n",
                    Objects.size(), Reach);
  if (StringRef(Definitions).contains("SET("))
    Text += "#define SET(base, offset, type, value) \\\n"
            "  (*(type *)((char *)(base) + (offset)) = (value))\n";
  Text += Declarations;
  Text += (Text.empty() ? "" : "\n") + Definitions;
  StringRef Includes =
      Streams.empty() ? "" : "#include <iostream>\n#include <sstream>\n\n";
  return IsCxx ? Includes.str() + "extern \"C\" {\n\n" + Text + "\n}\n" : Text;
}
