//===- Calls.cpp - Frames, calls and returns ------------------------------===//

#include "Loader.h"
#include "Natives.h"
#include "refute/Basic/Limits.h"
#include "refute/Machine/Machine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// A real stack may not hold more.
static constexpr size_t MaxFrames = 1000, MaxRegisters = 1 << 20;

/// What it costs to translate an instruction, and to record a node or a choice.
static constexpr uint64_t TranslationCost = 200, NodeCost = 6, ChoiceCost = 20,
                          CallCost = 10;

Machine::Machine(Program &P, Trail &Path)
    : Path(Path), Symbols(std::make_unique<Loader>(P, Objects)),
      RegisterStack(std::make_unique_for_overwrite<Word[]>(MaxRegisters)) {
  Frames.reserve(MaxFrames);
}

Machine::~Machine() = default;

bool Machine::canRun(const Module &M) {
  const Triple &Target = M.getTargetTriple();
  Triple Own(sys::getProcessTriple());
  return Target.isOSLinux() && Target.getArch() == Own.getArch() &&
         Target.getEnvironment() == Own.getEnvironment() &&
         is_contained({Triple::x86_64, Triple::aarch64}, Own.getArch());
}

void Machine::link(ArrayRef<const Module *> WithConstructors) {
  Symbols->KnowsAllConstructors = true;
  for (const Module *Unit : WithConstructors)
    Symbols->use(*Unit);
}

Program &Machine::program() { return Symbols->program(); }
ArrayRef<const Module *> Machine::modules() const {
  return Symbols->Modules.getArrayRef();
}
std::vector<std::string> Machine::linkerFlags() const {
  if (Symbols->UsesZlib)
    return {"-lz"};
  return {};
}

unsigned Machine::listAreaOffset() const { return Symbols->listAreaOffset(); }

uint64_t Machine::work() const {
  return Steps + NodeCost * Values.size() + ChoiceCost * Path.Choices.size() +
         TranslationCost * (Symbols->Translated - TranslatedBefore) - Inherited;
}

void Machine::reset(const Surroundings &Around, const RunMode &How) {
  Mode = How;
  End = Ending::None;
  HasPassedWatched = IsStarved = HasStarved = false;
  Steps = Inherited = 0;
  Deadline = std::min(Mode.Patience, Mode.MaxSteps);
  TranslatedBefore = Symbols->Translated;
  Values.reset(Mode.Follows);
  Objects.reset();
  Path.reset();
  Disk.reset(Around);
  Frames.clear();
  Stores.clear();
  Overflows.clear();
  Thrown.clear();
  Caught.clear();
  JumpTargets.clear();
  ConstructorsRun = Symbols->Constructors.size();
}

Word Machine::call(const Function &F, ArrayRef<Word> Arguments) {
  const Routine &Code = Symbols->routineOf(F);
  if (Code.Steps.empty() || Arguments.size() < Code.Parameters)
    abandon(F.getName());
  if (!isRunning())
    return UnknownWord;
  push(Code, Arguments, /*From=*/1);
  finishCall();
  return isRunning() ? Returned : UnknownWord;
}

void Machine::finishCall() {
  runFrames();
  Wanted = nullptr;
  if (ConstructorsRun != Symbols->Constructors.size())
    End = Ending::Premature;
}

Word Machine::call(StringRef Name, ArrayRef<Word> Arguments) {
  return call(*cast<Function>(Symbols->inRuntime(Name)), Arguments);
}

uint64_t Machine::addLocal(Word Size, const Value *Symbol) {
  constexpr uint64_t AlwaysBacked = 64;
  choose(Choice::Allocation, Size);
  Object *Local = use(Size) && Size.Bits <= 4 * limit::StackBytes
                      ? Objects.add(AddressSpace::Stack, Size.Bits, Symbol)
                      : nullptr;
  if (!Local) {
    abandon("stack");
    return 0;
  }
  Local->SizeNode = Size.Node;
  if (Size.Bits <= AlwaysBacked)
    Objects.back(*Local, Size.Bits);
  return Local->Base;
}

/// Enters \p Code from the call at \p From, and returns the registers for its
/// parameters. Null if the stack is full.
LLVM_ATTRIBUTE_ALWAYS_INLINE Word *Machine::pushFrame(const Routine &Code,
                                                      PlaceId From) {
  Word *Free = RegisterStack.get();
  uint32_t Callers = 0, Context = 0, WholeContext = 0;
  if (!Frames.empty()) {
    const Frame &Caller = Frames.back();
    Free = Caller.Registers + Caller.Code->Registers;
    Callers = Caller.Callers;
    Context = Caller.Context;
    WholeContext = Caller.WholeContext;
  }
  if (!isLibraryPlace(From)) {
    Callers = Callers << 11 | From >> 21;
    Context = mix(Callers, 0);
    WholeContext = mix(WholeContext, From);
  }
  if (Frames.size() == MaxFrames ||
      Free - RegisterStack.get() + Code.Constants.size() + Code.Registers >
          MaxRegisters) {
    abandon("stack");
    return nullptr;
  }
  Word *Registers = llvm::copy(Code.Constants, Free);
  Frames.emplace_back(&Code, Registers, Code.Steps.data(), Callers, Context,
                      WholeContext, Objects.stackHeight(), 0, ++FramesMade);
  if (Mode.Watched)
    watch(Code.Steps.front());
  Steps += CallCost + Code.EntryCost;
  if (Steps >= Deadline)
    stop(Ending::Stalled);
  return Registers;
}

void Machine::push(const Routine &Code, ArrayRef<Word> Arguments,
                   PlaceId From) {
  size_t Height = Objects.stackHeight();
  uint64_t Variadics = 0;
  if (Code.IsVariadic) {
    ArrayRef<Word> Rest = Arguments.drop_front(Code.Parameters);
    Variadics = addLocal(plain(8 * Rest.size()), nullptr);
    for (auto [Index, Given] : enumerate(Rest))
      store(plain(Variadics + 8 * Index), 8, Given);
  }
  if (Word *Registers = pushFrame(Code, From)) {
    std::copy_n(Arguments.begin(), Code.Parameters, Registers);
    Frames.back().StackHeight = Height;
    Frames.back().Variadics = Variadics;
  }
}

/// Whether \p Call passes what \p Body takes. Old C passes more or fewer, and
/// ignores results.
static bool fits(const CallBase &Call, const Function &Body) {
  const DataLayout &Layout = Body.getDataLayout();
  auto IsAlike = [&](Type *A, Type *B) {
    return A == B ||
           (A->isSized() && B->isSized() &&
            Layout.getTypeSizeInBits(A) == Layout.getTypeSizeInBits(B) &&
            A->isFloatingPointTy() == B->isFloatingPointTy() &&
            A->isAggregateType() == B->isAggregateType());
  };
  return none_of(drop_begin(Body.args(),
                            std::min<size_t>(Call.arg_size(), Body.arg_size())),
                 [](const Argument &A) { return A.hasByValAttr(); }) &&
         (Call.use_empty() || IsAlike(Call.getType(), Body.getReturnType())) &&
         all_of(Call.args(), [&](const Use &Given) {
           unsigned ArgNo = Given.getOperandNo();
           if (ArgNo >= Body.arg_size())
             return !Call.isByValArgument(ArgNo);
           return IsAlike(Given->getType(), Body.getArg(ArgNo)->getType()) &&
                  Call.isByValArgument(ArgNo) ==
                      Body.getArg(ArgNo)->hasByValAttr();
         });
}

/// Null if the run has ended.
const Routine *Machine::calleeOf(CallSite &Site) {
  const Function *F = Site.Named;
  if (F && Site.Callee)
    return Site.Callee;
  if (!F) {
    Word Address = Frames.back().Registers[Site.Pointer];
    const Object *Code = Objects.find(Address.Bits);
    F = Code && Code->Base == Address.Bits
            ? dyn_cast_or_null<Function>(Code->Maker)
            : nullptr;
    if (!use(Address) || !F) {
      failAccess(nullptr, Address, plain(1));
      return nullptr;
    }
  }
  if (!Site.Callee || Site.Callee->Source != F) {
    const Routine &Code = Symbols->routineOf(*F);
    if (Site.Call->hasFnAttr(GuessAttribute) ||
        (Code.Builtin
             ? Site.Arguments.size() < Code.Builtin->Arguments
             : Code.Steps.empty() || !fits(*Site.Call, *Code.Source))) {
      abandon(F->getName());
      return nullptr;
    }
    Site.Callee = &Code;
    Site.IsDirect = Site.Named && !Code.Builtin && !Code.IsVariadic &&
                    Site.Copied.empty() &&
                    Site.Arguments.size() == Code.Parameters;
  }
  if (!Site.Named)
    take(wayFrom(Site.Place, Site.Callee->Place), context());
  return Site.Callee;
}

void Machine::executeCall(const Step &S) {
  CallSite &Site = Frames.back().Code->Calls[S.B];
  if (!Site.IsDirect)
    return executeGeneralCall(Site);
  const Word *Registers = Frames.back().Registers;
  if (Word *Parameter = pushFrame(*Site.Callee, Site.Place))
    for (Register Given : Site.Arguments)
      setWord(*Parameter++, Registers[Given]);
}

LLVM_ATTRIBUTE_NOINLINE void Machine::executeGeneralCall(CallSite &Site) {
  Frame &Top = Frames.back();
  const Routine *Callee = calleeOf(Site);
  if (!Callee)
    return;
  SmallVector<Word, 8> Arguments;
  for (Register Given : Site.Arguments)
    Arguments.push_back(Top.Registers[Given]);
  if (const Native *Builtin = Callee->Builtin) {
    Steps += CallCost;
    HasJumped = false;
    Word Result = runNative(*this, *Builtin, *Site.Call, Arguments);
    if (HasJumped)
      return;
    if (Site.Results)
      Top.Registers[Site.Result] =
          Site.ResultWidth == 64 ? Result
                                 : Values.extract(Result, 0, Site.ResultWidth);
    ++Top.At;
    return;
  }
  if (Arguments.size() < Callee->Parameters)
    Arguments.resize(Callee->Parameters, UnknownWord);
  size_t Height = Objects.stackHeight();
  for (auto [Index, Size] : Site.Copied) {
    Word Own = plain(addLocal(plain(Size), nullptr));
    copy(Own, Arguments[Index], plain(Size));
    Arguments[Index] = Own;
  }
  if (isRunning())
    push(*Callee, Arguments, Site.Place);
  if (isRunning())
    Frames.back().StackHeight = Height;
}

void Machine::pop() {
  size_t Height = Frames.back().StackHeight;
  Frames.pop_back();
  if (Height != Objects.stackHeight())
    Objects.cutStack(Height,
                     Frames.empty()
                         ? nullptr
                         : Frames.back().Code->Calls[Frames.back().At->B].Call);
}

void Machine::executeReturn(const Step &S) {
  ArrayRef<Word> Results(Frames.back().Registers + S.A, S.B);
  pop();
  if (Frames.empty()) {
    Returned = Results.empty() ? plain(0) : Results.front();
    return;
  }
  Frame &Caller = Frames.back();
  const CallSite &Site = Caller.Code->Calls[Caller.At++->B];
  Word *To = Caller.Registers + Site.Result;
  for (const Word &Result : Results.take_front(Site.Results))
    setWord(*To++, Result);
}
