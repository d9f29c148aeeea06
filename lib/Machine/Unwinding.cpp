//===- Unwinding.cpp - Exceptions and long jumps --------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// The selectors of a pad that only cleans up, and of `catch (...)`. Any other
/// is the number of the object of a `type_info`.
static constexpr uint64_t Cleanup = 0, CatchAll = INT32_MAX;

/// Whether the `type_info` \p Derived is \p Base or has it above it. None if
/// that is not known, or if the base lies elsewhere than at the start.
static std::optional<bool> startsWith(Loader &Symbols,
                                      const GlobalValue &Derived,
                                      const GlobalValue &Base) {
  const GlobalValue &Defined = Symbols.definitionOf(Derived);
  if (Defined.getName() == Base.getName() &&
      (&Defined == &Base || !Base.hasLocalLinkage()))
    return true;
  const auto *Info = dyn_cast<GlobalVariable>(&Defined);
  if (!Info || !Info->hasInitializer() ||
      Defined.getName().starts_with("_ZTIP"))
    return Defined.getName().starts_with("_ZTIS") &&
                   Base.getName().starts_with("_ZTIS")
               ? std::nullopt
               : std::optional(false);
  // After the table and the name comes the only base; or else two numbers, and
  // each base with its offset, which lies above eight bits of flags.
  const Constant &Fields = *Info->getInitializer();
  for (unsigned Field = 2; Field < Fields.getNumOperands(); ++Field) {
    const auto *Parent = dyn_cast<GlobalValue>(Fields.getOperand(Field));
    std::optional<bool> Found =
        Parent ? startsWith(Symbols, *Parent, Base) : false;
    const auto *Place =
        dyn_cast_or_null<ConstantInt>(Fields.getAggregateElement(Field + 1));
    constexpr uint64_t PublicAtStart = 2;
    if (Found != false)
      return Place && Place->getValue() != PublicAtStart ? std::nullopt : Found;
  }
  return false;
}

bool Machine::derivesFrom(uint64_t Derived, uint64_t Base) {
  auto Info = [&](uint64_t Address) {
    const Object *O = Objects.find(Address);
    return O ? dyn_cast_or_null<GlobalValue>(O->Maker) : nullptr;
  };
  std::optional<bool> Found =
      Info(Derived) && Info(Base)
          ? startsWith(*Symbols, *Info(Derived), *Info(Base))
          : std::nullopt;
  if (!Found)
    abandon("base class");
  return Found.value_or(false);
}

/// None if the exception passes \p Pad by.
std::optional<uint64_t> Machine::selector(const LandingPadInst &Pad,
                                          uint64_t Type) {
  for (unsigned Clause : seq(Pad.getNumClauses())) {
    const Constant &Handled = *Pad.getClause(Clause);
    // The handler of a pointer gets its value, converted, and not its address.
    if (!Pad.isCatch(Clause) || Handled.getName().starts_with("_ZTIP")) {
      abandon("handler");
      return std::nullopt;
    }
    if (Handled.isNullValue())
      return CatchAll;
    if (uint64_t Address = Symbols->valueOf(Handled).Bits;
        derivesFrom(Type, Address))
      return lowBits(Address >> AddressSpace::OffsetBits,
                     AddressSpace::NumberBits);
  }
  return Pad.isCleanup() ? std::optional(Cleanup) : std::nullopt;
}

/// The top frame is at the call that \p Exception comes out of.
void Machine::unwind(Word Exception) {
  HasJumped = true;
  for (; isRunning() && !Frames.empty(); pop()) {
    Frame &Top = Frames.back();
    const CallSite &Site = Top.Code->Calls[Top.At->B];
    const auto *Invoke = dyn_cast<InvokeInst>(Site.Call);
    if (std::optional<uint64_t> Chosen =
            Invoke ? selector(*Invoke->getLandingPadInst(),
                              Thrown.lookup(Exception.Bits))
                   : std::nullopt) {
      Top.Registers[Site.Pad] = Exception;
      Top.Registers[Site.Pad + 1] = plain(*Chosen);
      return followEdge(Site.UnwindEdge);
    }
  }
  stop(Ending::Exited);
}

void Machine::raise(Word Exception, uint64_t Type) {
  Thrown[Exception.Bits] = Type;
  // Without a handler, the process ends before any destructor has run.
  bool IsCaught = any_of(Frames, [&](const Frame &F) {
    const auto *Invoke = dyn_cast<InvokeInst>(F.Code->Calls[F.At->B].Call);
    return Invoke &&
           selector(*Invoke->getLandingPadInst(), Type).value_or(Cleanup) !=
               Cleanup;
  });
  if (!IsCaught)
    stop(Ending::Exited);
  unwind(Exception);
}

void Machine::rethrow() {
  if (Caught.empty())
    return stop(Ending::Exited);
  raise(Caught.back(), Thrown.lookup(Caught.back().Bits));
}

Word Machine::beginCatch(Word Exception) {
  return Caught.emplace_back(Exception);
}

void Machine::endCatch() {
  if (!Caught.empty())
    Caught.pop_back();
}

void Machine::setJump(Word Buffer) {
  store(Buffer, 8, plain(JumpTargets.size()));
  JumpTargets.push_back(
      {Frames.size(), Frames.back().Serial, Frames.back().At});
}

void Machine::longJump(Word Buffer, Word Result) {
  Word Number = load(Buffer, 8);
  const JumpTarget *To = !Number.Node && Number.Bits < JumpTargets.size()
                             ? &JumpTargets[Number.Bits]
                             : nullptr;
  if (!To || To->Depth > Frames.size() ||
      Frames[To->Depth - 1].Serial != To->Serial)
    return abandon("longjmp");
  HasJumped = true;
  while (Frames.size() > To->Depth)
    pop();
  Frame &Top = Frames.back();
  Top.Registers[Top.Code->Calls[To->At->B].Result] =
      Result.Bits ? Result : plain(1);
  Top.At = To->At + 1;
}
