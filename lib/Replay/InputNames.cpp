//===- InputNames.cpp - Inputs as the source would name them --------------===//

#include "refute/Replay/InputNames.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Logic/Fold.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

static bool isAggregate(const SourceType *T) {
  return T && (T->Kind == SourceType::Record || T->Kind == SourceType::Array);
}

/// \p Name, fit to stand before a postfix operator.
static std::string operand(const std::string &Name) {
  return Name.starts_with('*') ? "(" + Name + ")" : Name;
}

static bool endsInArray(const SourceType &T) {
  return !T.Fields.empty() && T.Fields.back().Type &&
         T.Fields.back().Type->Kind == SourceType::Array &&
         (!T.Fields.back().Type->Element ||
          T.Fields.back().Type->Bits <= T.Fields.back().Type->Element->Bits);
}

/// The field that holds bit \p Offset: in a union, the first that does.
static const SourceType::Field *fieldAt(const SourceType &Record,
                                        uint64_t Offset) {
  for (const SourceType::Field &F : Record.Fields)
    if (F.Type &&
        (F.Type->Kind != SourceType::Record || !F.Type->Fields.empty()) &&
        Offset - F.BitOffset < (F.BitWidth ? F.BitWidth : F.Type->Bits))
      return &F;
  return endsInArray(Record) && Offset >= Record.Fields.back().BitOffset
             ? &Record.Fields.back()
             : nullptr;
}

/// Steps from a pointer to the element that holds bit \p Offset. Returns what
/// goes between its name and that of a field.
static StringRef dereference(Member &M, int64_t Offset) {
  int64_t Size = M.Type->Bits;
  int64_t Index =
      endsInArray(*M.Type) && Offset >= 0 ? 0 : divideFloorSigned(Offset, Size);
  M.BitOffset = Index * Size;
  if (Index == 0 && M.Type->Kind == SourceType::Record) {
    M.Name = operand(M.Name);
    return "->";
  }
  bool IsArray = Index != 0 || M.Type->Kind == SourceType::Pointer ||
                 (M.Type->Kind == SourceType::Integer && Size == 8);
  M.Name = IsArray ? formatv("{0}[{1}]", operand(M.Name), Index).str()
                   : "*" + M.Name;
  return ".";
}

/// The scalar of \p In that holds bit \p Offset.
static std::optional<Member> memberAt(const Holder &In, int64_t Offset) {
  Member M{In.Name, In.Type};
  if (!M.Type || (In.IsPointee ? !M.Type->Bits : Offset < 0))
    return std::nullopt;
  StringRef Separator = In.IsPointee ? dereference(M, Offset) : ".";
  M.Width = M.Type->Bits;
  while (isAggregate(M.Type)) {
    uint64_t Inside = Offset - M.BitOffset;
    if (const SourceType *Element = M.Type->Element) {
      if (!Element->Bits)
        return std::nullopt;
      M.Name = formatv("{0}[{1}]", operand(M.Name), Inside / Element->Bits);
      M.BitOffset += alignDown(Inside, Element->Bits);
      M.Type = Element;
      M.Width = Element->Bits;
      continue;
    }
    const SourceType::Field *F = fieldAt(*M.Type, Inside);
    if (!F)
      return std::nullopt;
    if (!F->Name.empty())
      M.Name =
          (operand(M.Name) + std::exchange(Separator, ".") + F->Name).str();
    M.BitOffset += F->BitOffset;
    M.Type = F->Type;
    M.IsBitField = F->BitWidth != 0;
    M.Width = M.IsBitField ? F->BitWidth : F->Type->Bits;
  }
  if (Offset - M.BitOffset >= M.Width)
    return std::nullopt;
  return M;
}

/// Names \p Width bits that the type of \p In does not explain.
static Member untypedMember(const Holder &In, int64_t Offset, unsigned Width,
                            bool IsPointer) {
  Member M{In.Name, nullptr, Offset, Width};
  if (In.Name.empty() || (!In.IsPointee && Offset == 0))
    return M;
  std::string Address = In.IsPointee ? In.Name : "&" + In.Name;
  if (Offset)
    Address = formatv("((char *){0} {1} {2})", Address, Offset < 0 ? '-' : '+',
                      std::abs(Offset / 8));
  M.Name = IsPointer ? "*(void **)" + Address
                     : formatv("*(int{0}_t *){1}", Width, Address).str();
  return M;
}

const Input &refute::rootOf(const Input &In, ArrayRef<Input> Inputs) {
  const Input *Root = &In;
  while (Root->Kind == Input::Memory && !Root->Global)
    Root = &Inputs[Root->Parent];
  return *Root;
}

bool refute::isOfContainerArgument(const Function &F, const Input &In,
                                   ArrayRef<Input> Inputs) {
  const Input &Root = rootOf(In, Inputs);
  return &Root != &In && Root.Kind == Input::Argument &&
         isContainerArgument(F, Root.ArgNo,
                             /*WithElements=*/&Inputs[In.Parent] != &Root);
}

/// What argument \p ArgNo of \p F is declared to point or refer to, or null.
static const SourceType *pointeeOf(Program &P, const Function &F,
                                   unsigned ArgNo) {
  const SourceParameter *Parameter = P.host(F).function(F).parameter(ArgNo);
  return Parameter ? Parameter->Type->Element : nullptr;
}

bool refute::isInStream(Program &P, const Function &F, const Input &In,
                        ArrayRef<Input> Inputs) {
  const Input &Root = rootOf(In, Inputs);
  if (Root.Kind != Input::Argument)
    return false;
  const SourceType *Target = pointeeOf(P, F, Root.ArgNo);
  return Target && Target->IsInputStream;
}

bool refute::readsString(const CallBase &Call) {
  return Call.getType()->isIntegerTy() &&
         builtinHas(Call.getCalledOperand()->getName(), Primitive::FromStream);
}

std::optional<int64_t> refute::lengthRead(const ExternalCall &Made,
                                          ArrayRef<Input> Inputs) {
  if (readsString(*Made.Call))
    for (const Input &In : Inputs)
      if (In.Kind == Input::Result && In.Call == Made.Call &&
          In.Occurrence == Made.Occurrence && !In.IsIgnored)
        return In.Value.getSExtValue();
  return std::nullopt;
}

std::string refute::calleeName(Program &P, const CallBase &Call) {
  if (StringRef Member = memberOf(Call); !Member.empty())
    return Member.str();
  const Function *Callee = Program::callee(Call);
  if (!Callee)
    return diag::Unnamed;
  // The C library's headers send calls to checking forms of its functions.
  StringRef Name = P.host(*Callee).function(*Callee).Name;
  Name.consume_back(".inline");
  if (Name.starts_with("__") && Name.consume_back("_chk") &&
      !Name.consume_front("__builtin___"))
    Name.consume_front("__");
  return Name.str();
}

std::string refute::argumentName(Program &P, const Function &F,
                                 unsigned ArgNo) {
  Input In;
  In.ArgNo = ArgNo;
  return InputNames(P, F, In).firstMember(0).Name;
}

std::string refute::bufferSize(Program &P, const Function &F,
                               const BufferArgument &Buffer) {
  if (Buffer.CountArgNo < 0)
    return counted(Buffer.Least, diag::Byte);
  const SourceType *Element = pointeeOf(P, F, Buffer.ArgNo);
  bool CountsElements = Element && Element->Bits == 8 * Buffer.Unit;
  std::string Count = argumentName(P, F, Buffer.CountArgNo);
  std::string Text = Buffer.Unit == 1 ? message(diag::CountOfBytes, Count)
                     : CountsElements
                         ? message(diag::CountOfElements, Count)
                         : message(diag::CountOfUnits, Count, Buffer.Unit);
  return Buffer.Least ? message(diag::AndAtLeast, Text,
                                counted(Buffer.Least, diag::Byte))
                      : Text;
}

InputNames::Position InputNames::locateArgument(const Input &In) {
  const SourceParameter *Parameter =
      P.host(Entry).function(Entry).parameter(In.ArgNo);
  if (!Parameter)
    return {{message(diag::PositionalName, In.ArgNo + 1)}, In.Offset * 8};
  int64_t Start = Parameter->piece(In.ArgNo)->Offset;
  return {{Parameter->Name, Parameter->Type, false, Parameter},
          (Start + In.Offset) * 8};
}

Holder InputNames::targetOf(unsigned Parent) {
  const Holder &Outer = position(Parent).In;
  bool IsArgument = Inputs[Parent].Kind == Input::Argument && Outer.Parameter;
  if (IsArgument && Outer.Parameter->IsIndirect)
    return Outer;
  Member Pointer = firstMember(Parent);
  const SourceType *Element = Pointer.Type ? Pointer.Type->Element : nullptr;
  if (Pointer.Type && Pointer.Type->Kind == SourceType::Reference)
    return {Pointer.Name, Element, false,
            IsArgument ? Outer.Parameter : nullptr};
  // The elements of a container go by its name.
  if (StringRef Name = Pointer.Name; Element &&
                                     Element->Kind == SourceType::Array &&
                                     Name.consume_back("data()"))
    return {Name.consume_back("->") ? "*" + Name.str() : Name.drop_back().str(),
            Element, false, Outer.Parameter};
  if (Pointer.Name == "__errno_location()")
    return {"errno", Element};
  if (Pointer.Name.empty())
    Pointer.Name = diag::Unnamed;
  return {Pointer.Name, Element, /*IsPointee=*/true};
}

InputNames::Position InputNames::locate(const Input &In) {
  if (In.Kind == Input::Argument)
    return locateArgument(In);
  Holder Where;
  if (In.Kind == Input::Device) {
    Where.Name =
        message(diag::DeviceRegister,
                P.host(*In.Load).site(*In.Load, Check::Bounds).Span.Caret.Line);
  } else if (In.Kind == Input::Result) {
    Where.Name = calleeName(P, *In.Call) + "()";
    if (const Function *Callee = Program::callee(*In.Call))
      Where.Type = P.host(*Callee).function(*Callee).Result;
  } else if (In.Kind == Input::Memory && In.Global) {
    SourceVariable Variable = P.host(*In.Global).variable(*In.Global);
    Where = {Variable.Name, Variable.Type};
  } else if (In.Kind == Input::Memory) {
    Where = targetOf(In.Parent);
  } else {
    auto [Call, ArgNo] =
        In.Named.Call ? In.Named : CallArgument{In.Call, In.ArgNo};
    SourceVariable Filled = P.host(*Call).argumentTarget(*Call, ArgNo);
    Where = {Filled.Name, Filled.Type};
  }
  return {Where, In.Offset * 8};
}

const InputNames::Position &InputNames::position(unsigned Index) {
  // Parents first, so that a long list costs no stack.
  SmallVector<unsigned, 4> Missing;
  for (int I = Index; I >= 0 && !Positions.contains(I);
       I = Inputs[I].Kind == Input::Memory && !Inputs[I].Global
               ? Inputs[I].Parent
               : -1)
    Missing.push_back(I);
  for (unsigned I : reverse(Missing))
    Positions.emplace(I, locate(Inputs[I]));
  return Positions.at(Index);
}

unsigned InputNames::storedWidth(const Input &In) const {
  return In.IsPointer ? P.layout().getPointerSizeInBits()
                      : alignTo(In.Value.getBitWidth(), 8);
}

/// Whether \p In is the address of a parameter, and no part of its value.
static bool isHiddenAddress(const Input &In, const Holder &Where) {
  return In.Kind == Input::Argument && Where.Parameter &&
         Where.Parameter->IsIndirect;
}

Member InputNames::firstMember(unsigned Index) {
  const auto &[Where, Offset] = position(Index);
  const Input &In = Inputs[Index];
  std::optional<Member> Typed =
      isHiddenAddress(In, Where) ? std::nullopt : memberAt(Where, Offset);
  return Typed ? *Typed
               : untypedMember(Where, Offset, storedWidth(In), In.IsPointer);
}

bool InputNames::startsAt(const Member &First, unsigned Index) {
  return !First.IsBitField && First.BitOffset == position(Index).BitOffset;
}

/// Whether any of \p Count bits from \p Low on is among those of an input that
/// matter: \p Preferred, or else \p Other, or else all.
static bool matters(const APInt &Preferred, const APInt &Other, unsigned Low,
                    unsigned Count) {
  const APInt &Mask = Preferred.isZero() ? Other : Preferred;
  return Mask.isZero() || !Mask.zext(Mask.getBitWidth() + Low + Count)
                               .extractBits(Count, Low)
                               .isZero();
}

/// `strlen(name)` for the text that starts with \p First, at bit \p Offset of
/// \p Where. Empty if that has no name.
static std::string lengthName(const Member &First, const Holder &Where,
                              int64_t Offset) {
  StringRef Name = First.Name;
  if (Where.Name.empty())
    return {};
  if (First.Type && Name.consume_back("[0]"))
    return message(diag::LengthOf, Name);
  return message(diag::LengthOf,
                 !Offset && Where.IsPointee ? Where.Name : "&" + First.Name);
}

/// Adds the scalars that input number \p Index covers, or its share of them.
void InputNames::split(unsigned Index, std::vector<NamedValue> &Values,
                       std::map<std::string, size_t> &Seen) {
  const Input &In = Inputs[Index];
  const auto &[Where, Begin] = position(Index);
  if (isHiddenAddress(In, Where) || In.IsIgnored)
    return;
  Member First = firstMember(Index);
  if (In.IsLength) {
    Values.push_back({{lengthName(First, Where, Begin)},
                      In.Value,
                      &In,
                      nullptr,
                      In.Steers,
                      In.Causes});
    return;
  }
  bool IsPassedWhole =
      (In.Kind == Input::Argument || In.Kind == Input::Result) &&
      !isAggregate(Where.Type) &&
      (!Where.Parameter || Where.Parameter->Pieces.size() == 1);
  if (IsPassedWhole || In.IsPointer || !First.Type ||
      First.Type->Kind == SourceType::Opaque ||
      (In.Value.getBitWidth() == 80 && First.Type->Kind == SourceType::Float)) {
    unsigned Width = In.Value.getBitWidth();
    if (IsPassedWhole && !In.IsPointer && First.Type &&
        First.Type->Kind != SourceType::Float)
      Width = std::min(Width, First.Width);
    Values.push_back({First, In.Value.zextOrTrunc(Width), &In, Where.Parameter,
                      In.Steers, In.Causes});
    return;
  }

  int64_t End = Begin + storedWidth(In);
  bool IsBigEndian = P.layout().isBigEndian();
  for (int64_t At = Begin; At < End;) {
    std::optional<Member> M = memberAt(Where, At);
    if (!M) {
      ++At;
      continue;
    }
    int64_t MemberEnd = M->BitOffset + M->Width;
    int64_t Stop = std::min(End, MemberEnd), Count = Stop - At;
    unsigned Low = IsBigEndian ? End - Stop : At - Begin;
    auto [Slot, IsNew] = Seen.try_emplace(M->Name, Values.size());
    if (IsNew || In.Call) {
      Slot->second = Values.size();
      Values.push_back(
          {*M, APInt::getZero(M->Width), &In, Where.Parameter, false, false});
    }
    NamedValue &V = Values[Slot->second];
    if (V.Value.getBitWidth() == M->Width)
      V.Value.insertBits(In.Value.zext(End - Begin).extractBits(Count, Low),
                         IsBigEndian ? MemberEnd - Stop : At - M->BitOffset);
    V.Steers |=
        In.Steers && matters(In.SteeringBits, In.CausingBits, Low, Count);
    V.Causes |=
        In.Causes && matters(In.CausingBits, In.SteeringBits, Low, Count);
    // The rest of a word that causes may still steer.
    V.Steers |= In.Causes && !In.SteeringBits.isZero() &&
                matters(In.SteeringBits, In.SteeringBits, Low, Count);
    At = Stop;
  }
}

std::vector<NamedValue> InputNames::values() {
  auto Rank = [&](unsigned Index) {
    const auto &[Where, Offset] = position(Index);
    const std::vector<SourceParameter> &Parameters =
        P.host(Entry).function(Entry).Parameters;
    if (Where.Parameter)
      return std::tuple<size_t, int64_t, unsigned>(
          Where.Parameter - Parameters.data(), Offset, Index);
    return std::tuple<size_t, int64_t, unsigned>(
        Parameters.size(), Inputs[Index].Occurrence, Index);
  };
  SmallVector<unsigned> Order = to_vector(seq<unsigned>(Inputs.size()));
  sort(Order, [&](unsigned A, unsigned B) { return Rank(A) < Rank(B); });

  std::vector<NamedValue> Values;
  std::map<std::string, size_t> Seen;
  for (unsigned Index : Order)
    split(Index, Values, Seen);
  // The third field of a container only holds what its capacity is above its
  // size.
  for (const Input &In : Inputs)
    if (In.Container && In.Container->Spare)
      for (NamedValue &V : Values)
        if (V.From == &Inputs[*In.Container->Spare])
          V.Value += Inputs[In.Container->Size].Value.zextOrTrunc(
              V.Value.getBitWidth());
  for (NamedValue &V : Values)
    if (V.From->SameObject >= 0)
      V.SameObject = firstMember(V.From->SameObject).Name;
  return Values;
}

static std::string spellFloat(const APFloat &Number) {
  if (Number.isNaN())
    return "NAN";
  if (Number.isInfinity())
    return Number.isNegative() ? "-INFINITY" : "INFINITY";
  // The fewest digits that still give the same value.
  SmallString<32> Text;
  for (unsigned Digits = 1;
       Text.empty() ||
       !APFloat(Number.getSemantics(), Text).bitwiseIsEqual(Number);
       ++Digits) {
    Text.clear();
    Number.toString(Text, std::max(Digits, 6U));
  }
  return std::string(Text);
}

std::string refute::spellNumber(const APInt &Bits, const SourceType *T) {
  unsigned Width = Bits.getBitWidth();
  if (!T || T->Kind == SourceType::Opaque)
    return toString(Bits, 10, /*Signed=*/Width > 8);
  if (T->Kind == SourceType::Bool && Bits.ule(1))
    return Bits.isZero() ? "false" : "true";
  if (T->Kind == SourceType::Float &&
      is_contained({16U, 32U, 64U, 80U, 128U}, Width))
    return spellFloat(asFloat(Bits));
  APSInt Number(Bits, !T->IsSigned);
  for (const SourceType::Enumerator &E : T->Enumerators)
    if (APSInt::isSameValue(E.Value, Number))
      return E.Name;
  return toString(Number, 10);
}
