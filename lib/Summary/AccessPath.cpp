//===- AccessPath.cpp - The inputs of a function, for its callers ---------===//

#include "refute/Basic/Limits.h"
#include "refute/Summary/Hazard.h"
#include "refute/Symbolic/ValueEncoder.h"

using namespace llvm;
using namespace refute;

std::optional<AccessPath> refute::pathOf(Trace &Run, Term Variable) {
  AccessPath Result;
  while (Result.Offsets.size() <= limit::AccessPathDepth) {
    if (Run.Variables.is(Variable, Origin::Changed))
      Variable = Run.Heap.usualValue(Variable);
    if (!Variable->isVariable())
      break;
    const Origin &From = Run.Variables[Variable];
    if (From.Kind == Origin::Argument ||
        (From.Kind == Origin::Object && isa<GlobalValue>(From.Source))) {
      Result.Root = From.Source;
      std::reverse(Result.Offsets.begin(), Result.Offsets.end());
      return Result;
    }
    if (From.Kind != Origin::Memory || !From.Where.Offset->isConstant())
      break;
    Result.IsLength |= From.Where.isLength();
    Result.Offsets.push_back(From.Where.Offset->value().getSExtValue());
    Variable = From.Where.Base;
  }
  return std::nullopt;
}

static Term valueOf(Trace &Run, const Feed &Input, const CallRecord &Call) {
  const AccessPath &From = Input.From;
  const auto *Parameter = dyn_cast<Argument>(From.Root);
  Term Value = Parameter
                   ? Call.Arguments[Parameter->getArgNo()]
                   : ValueEncoder(Run).constant(*cast<Constant>(From.Root));
  unsigned PointerBits = Run.program().layout().getPointerSizeInBits();
  SaveAndRestore AnyType(Run.Heap.MayReadField, true);
  for (auto [Index, Offset] : enumerate(From.Offsets)) {
    Term Pointer = Run.Arena.binary(Op::Offset, Value,
                                    Run.Arena.constant(Value->width(), Offset));
    if (Index + 1 != From.Offsets.size())
      Value =
          Run.Heap.load(Call.Before, Pointer, PointerBits, /*IsPointer=*/true);
    else
      Value = Run.Heap.load(Call.Before, Pointer,
                            From.IsLength ? Location::Length
                                          : Input.Variable->width(),
                            Input.IsPointer);
  }
  return Run.Arena.resize(Value, Input.Variable->width(), /*Signed=*/false);
}

Rewriter refute::atCall(Trace &Run, const CallRecord &Call,
                        ArrayRef<Feed> Feeds) {
  return Rewriter(Run.Arena, [&Run, &Call, Feeds](Term T) -> Term {
    if (!T->isVariable())
      return nullptr;
    const Feed *Input =
        find_if(Feeds, [&](const Feed &F) { return F.Variable == T; });
    assert(Input != Feeds.end() && "a summary speaks only of its feeds");
    return valueOf(Run, *Input, Call);
  });
}
