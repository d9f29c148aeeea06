//===- FormatSteps.cpp - A format as the steps of a model -----------------===//

#include "FormatSteps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

using enum Primitive;

/// A longer format is not worth its steps.
static constexpr size_t MaxDirectives = 64;
/// No text from outside is taken to be longer.
static constexpr int64_t MaxScanned = 0xffffff;

namespace {

/// Copies a model, and spells out its format on the way.
class Expander {
public:
  explicit Expander(LibraryModel &Into) : Into(Into) {}

  const ModelStep *copy(const ModelStep &S);

private:
  /// An operand, which may be a plain number.
  struct Operand {
    Operand(const ModelStep *S) : S(S) {}
    template <std::integral T> Operand(T Value) : Value(Value) {}
    const ModelStep *S = nullptr;
    int64_t Value = 0;
  };

  const ModelStep *make(Primitive Op, std::initializer_list<Operand> Operands) {
    return Into.make(Op, map_to_vector(Operands, [&](Operand O) {
                       return O.S ? O.S : Into.number(O.Value);
                     }));
  }
  const ModelStep *argument(int ArgNo) {
    return Into.make(Primitive::Argument, {}, ArgNo);
  }
  const ModelStep *larger(Operand A, Operand B) {
    return make(If, {make(Less, {A, B}), B, A});
  }
  const ModelStep *magnitude(const ModelStep *N) {
    return make(If, {make(Less, {N, 0}), make(Sub, {0, N}), N});
  }
  const ModelStep *amount(int Number, int ArgNo) {
    return ArgNo < 0 ? Into.number(Number)
                     : make(Narrow, {argument(ArgNo), 32, 1});
  }

  const ModelStep *limited(const Directive &D, const ModelStep *Count);
  const ModelStep *integerLength(const Directive &D);
  const ModelStep *lengthOf(const Directive &D);
  const ModelStep *printed();
  const ModelStep *prints();
  const ModelStep *scanned(const Directive &D, const ModelStep *Source);
  const ModelStep *scans(const ModelStep *Source);

  LibraryModel &Into;
};

} // namespace

/// \p Count, but no more than the precision. A negative one is no limit.
const ModelStep *Expander::limited(const Directive &D, const ModelStep *Count) {
  if (D.Precision < 0 && D.PrecisionArgNo < 0)
    return Count;
  return make(Min, {Count, amount(D.Precision, D.PrecisionArgNo)});
}

const ModelStep *Expander::integerLength(const Directive &D) {
  const ModelStep *N = make(Narrow, {argument(D.ArgNo), D.Bits, D.isSigned()});
  const ModelStep *Count =
      make(Digits, {D.isSigned() ? magnitude(N) : N, D.base()});
  if (D.Precision >= 0 || D.PrecisionArgNo >= 0) {
    // A precision of zero prints nothing for zero.
    const ModelStep *Least = amount(D.Precision, D.PrecisionArgNo);
    Count = make(If, {make(Or, {N, Least}), larger(Count, Least), 0});
  }
  if (D.Flags.contains('#') && D.base() != 10)
    return make(Add, {Count, D.base() == 16 ? make(If, {N, 2, 0})
                                            : make(Unknown, {0, 1})});
  if (!D.isSigned())
    return Count;
  bool AlwaysHasSign = D.Flags.contains('+') || D.Flags.contains(' ');
  return make(Add,
              {Count, AlwaysHasSign ? Into.number(1) : make(Less, {N, 0})});
}

const ModelStep *Expander::lengthOf(const Directive &D) {
  // The digits of the largest double with a sign and a point, and the most that
  // any other notation adds to its precision.
  constexpr int Fixed = 311, Scientific = 16, Address = 19;
  const ModelStep *Plain;
  if (D.isInteger())
    Plain = integerLength(D);
  else if (D.Conversion == 's')
    Plain = limited(D, make(Length, {argument(D.ArgNo)}));
  else if (D.Conversion == 'c')
    Plain = Into.number(1);
  else if (D.Conversion == 'p')
    Plain = make(Unknown, {1, Address + std::max(D.Precision, 0), D.ArgNo});
  else
    Plain = make(Unknown,
                 {1,
                  D.PrecisionArgNo >= 0
                      ? int64_t(INT_MAX)
                      : int64_t(D.Precision < 0 ? 13 : D.Precision) +
                            (toLower(D.Conversion) == 'f' ? Fixed : Scientific),
                  D.ArgNo});
  if (D.WidthArgNo >= 0)
    return larger(Plain, magnitude(amount(0, D.WidthArgNo)));
  return D.Width > 0 ? larger(Plain, D.Width) : Plain;
}

const ModelStep *Expander::printed() {
  if (!Into.CallFormat)
    return make(Unknown, {0, INT_MAX});
  int64_t Literals = 0;
  for (const Directive &D : *Into.CallFormat)
    Literals += static_cast<int64_t>(D.Literal.size());
  const ModelStep *Sum = Into.number(Literals);
  for (const Directive &D : drop_end(*Into.CallFormat))
    Sum = make(Add, {Sum, lengthOf(D)});
  return make(Printed, {Sum});
}

const ModelStep *Expander::prints() {
  SmallVector<const ModelStep *> Reads;
  for (const Directive &D : Into.CallFormat.value_or(Format())) {
    if (D.Conversion != 's')
      continue;
    const ModelStep *Text = argument(D.ArgNo);
    const ModelStep *Size = limited(D, make(Add, {make(Length, {Text}), 1}));
    Reads.push_back(make(Read, {make(Bytes, {Text, Size})}));
  }
  return Into.make(Prints, Reads);
}

/// Stores one conversion. \p Source is the text that is scanned, or null.
const ModelStep *Expander::scanned(const Directive &D,
                                   const ModelStep *Source) {
  const ModelStep *Target = argument(D.ArgNo);
  if (!D.isText()) {
    int64_t Size = D.Bits ? D.Bits / 8 : std::max(D.Width, 1);
    return make(Primitive::Input, {make(Bytes, {Target, Size}), Size});
  }
  const ModelStep *Most = Into.number(D.Width > 0 ? D.Width : MaxScanned);
  if (Source)
    Most = make(Min, {Most, make(Length, {Source})});
  const ModelStep *Size = make(Add, {make(ChooseLength, {Target, 1, Most}), 1});
  // A stream may hold a zero, after which more is stored.
  return make(InputText, {make(Bytes, {Target, Size}),
                          Source ? Size : Into.number(Most->Value + 1)});
}

const ModelStep *Expander::scans(const ModelStep *Source) {
  auto Stored = make_filter_range(
      *Into.CallFormat, [](const Directive &D) { return D.ArgNo >= 0; });
  const ModelStep *Count = make(Choose, {-1, range_size(Stored)});
  SmallVector<const ModelStep *> Steps = {make(Returns, {Count})};
  for (auto [Index, D] : enumerate(Stored))
    Steps.push_back(
        make(When, {make(Less, {Index, Count}), scanned(D, Source)}));
  const ModelStep *All = Into.make(Do, Steps);
  return Source ? make(Scans, {All, Source}) : make(Scans, {All});
}

const ModelStep *Expander::copy(const ModelStep &S) {
  switch (S.Op) {
  case Printed:
    return printed();
  case Prints:
    return prints();
  case Scans:
    return scans(S.Operands.size() > 1 ? copy(S[1]) : nullptr);
  default:
    return Into.make(
        S.Op,
        map_to_vector(S.Operands,
                      [&](const ModelStep *Part) { return copy(*Part); }),
        S.Value);
  }
}

std::unique_ptr<LibraryModel>
refute::withFormatOf(const CallBase &Call, const LibraryModel &General) {
  const ModelStep *Scan = General.find(Scans);
  unsigned ArgNo = (Scan ? *Scan : *General.find(Prints))[0].Value;
  auto Model = std::make_unique<LibraryModel>(General.signature());
  Model->CallFormat =
      Scan ? parseScanFormat(Call, ArgNo) : parsePrintFormat(Call, ArgNo);
  if (Model->CallFormat && Model->CallFormat->size() > MaxDirectives)
    Model->CallFormat.reset();
  if (!Model->CallFormat && (Scan || mayStoreCount(Call, ArgNo)))
    return nullptr;
  const ModelStep *Body = Expander(*Model).copy(General.body());
  // It is not known which of the pointers have to be strings.
  if (!Model->CallFormat &&
      any_of(drop_begin(Call.args(), ArgNo + 1), [](const Value *Given) {
        return Given->getType()->isPointerTy() && !isa<Constant>(Given);
      }))
    Model->make(Do, {Model->make(Unchecked, {}), Body});
  return Model;
}
