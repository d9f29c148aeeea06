//===- Planner.cpp - Arguments for the functions of a library -------------===//

#include "Planner.h"
#include "refute/Summary/ModuleResolver.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// The room that is given for results, and the count that goes with it.
static constexpr uint64_t ScratchBytes = 1 << 20, ScratchCount = 64;
static constexpr size_t MaxLaterCalls = 400;

Planner::Planner(const Subject &Code, Policy &Rules, Runner &Runs, Budget &Work)
    : P(Code.Summaries->program()), Others(Code.Summaries->resolver()),
      Rules(Rules), Runs(Runs), Work(Work) {
  for (const Function *F : Code.Functions)
    if (P.host(*F).role(*F) == FunctionRole::Entry &&
        source(*F).Visibility != SourceFunction::Hidden &&
        F->getName() != "main")
      Callable.push_back(F);
}

std::optional<Planner::Types> Planner::argumentTypes(const Function &F) {
  Types Given;
  for (const SourceParameter &Parameter : source(F).Parameters) {
    if (Parameter.IsIndirect || Parameter.Pieces.size() != 1 ||
        Parameter.Pieces[0].ArgNo != Given.size() ||
        Parameter.Type->Kind == SourceType::Record || Parameter.Type->Bits > 64)
      return std::nullopt;
    Given.push_back(Parameter.Type);
  }
  return Given.size() == F.arg_size() && Given.size() <= VariablesPerCall &&
                 !F.isVarArg() && !F.getReturnType()->isAggregateType()
             ? std::optional(Given)
             : std::nullopt;
}

/// A library may be one header, which the program compiles in one of its files.
bool Planner::isPublic(const Function &F) {
  const SourceFunction &Source = source(F);
  return !Rules.isInternal(F) ||
         (Source.IsInHeader && Source.Visibility != SourceFunction::Hidden &&
          F.isStrongDefinitionForLinker() && !hasMangledName(F) &&
          F.use_empty() && P.options().PublicHeaders.empty() &&
          !(Others && Others->isUsedInTarget(F)));
}

/// Whether \p F is meant for those who call \p Other.
bool Planner::goesWith(const Function &F, const Function &Other) {
  if (auto Held = Methods.find(&F); Held != Methods.end())
    return goesWith(*Held->second.Maker, Other);
  if (Methods.contains(&Other))
    return goesWith(F, *Methods.at(&Other).Maker);
  const SourceFunction &Source = source(F);
  if (Source.Visibility != source(Other).Visibility)
    return false;
  ArrayRef<std::string> Shared = source(Other).Headers;
  auto IsShared = [&](const std::string &Header) {
    return is_contained(Source.Headers, Header);
  };
  // A private header may repeat the declarations of the public one.
  return (!Shared.empty() && all_of(Shared, IsShared)) ||
         (Source.Headers.empty() == Shared.empty() && isPublic(F));
}

/// The call by which \p F may make a \p T; or if \p SetsUp, may set up the one
/// that it is given. Its other pointers are null, as most such are optional.
std::optional<PlannedCall>
Planner::planMaker(const Function &F, const SourceType &T, bool SetsUp) {
  StringRef Name = handleName(&T);
  ArrayRef<SourceParameter> Takes = source(F).Parameters;
  bool Gives = !SetsUp && handleName(source(F).Result) == Name;
  PlannedCall Call = {&F, {}, source(F).Result};
  for (const SourceParameter &Taken : Takes) {
    Passed &How = Call.Arguments.emplace_back();
    if (handleName(Taken.Type) == Name) {
      if (!SetsUp || &Taken != Takes.begin())
        return std::nullopt;
      How = {Passed::New, T.Element->Bits / 8, &T};
      Gives = true;
    } else if (!SetsUp && handleName(returnedThrough(Taken.Type)) == Name) {
      How = {Passed::Result, 0, &T};
      Gives = true;
    } else if (isStream(*Taken.Type) ||
               Taken.Type->Kind == SourceType::Reference) {
      return std::nullopt;
    } else if (!isAddress(Taken.Type) &&
               Taken.Type->Kind != SourceType::Float) {
      How = {Passed::Number};
    }
  }
  return Gives && argumentTypes(F) ? std::optional(Call) : std::nullopt;
}

/// The object that \p How gives; null if that fails, or reads the input.
const Object *Planner::tryMaker(const Passed &How) {
  uint64_t Address = make(Runs, How, probing(Work));
  Work.spend(Runs.work());
  return Runs.isRunning() && !Runs.Disk.WasRead ? Runs.Objects.find(Address)
                                                : nullptr;
}

/// What a caller of \p User passes for the handle type \p T, unless it has one
/// already. An object that nothing sets up is left unset if it has pointers, so
/// that no run relies on it.
Passed Planner::objectFor(const SourceType &T, const Function &User) {
  uint64_t Size = T.Element ? T.Element->Bits / 8 : 0;
  auto [Known, IsNew] = Objects.try_emplace(handleName(&T));
  Passed &Best = Known->second;
  if (!IsNew)
    return Best;
  Best = {!Size                       ? Passed::Nothing
          : holdsPointers(*T.Element) ? Passed::Blank
                                      : Passed::Zeros,
          Size, &T};
  bool IsPlain = Best.Kind == Passed::Zeros;
  // One that returns the object is best, then a constructor; and of those, the
  // one that takes least. Of the others, the one that sets most.
  std::pair<unsigned, int64_t> BestWorth = {0, 0};
  for (const Function *F : Callable)
    for (bool SetsUp : {false, true}) {
      std::optional<PlannedCall> Call =
          SetsUp && !Size ? std::nullopt : planMaker(*F, T, SetsUp);
      if (!Call || Work.isExhausted())
        continue;
      bool IsConstructor = SetsUp && specialMember(*F) == 'C';
      std::pair<unsigned, int64_t> Worth = {
          SetsUp ? 1 + IsConstructor : 3, -static_cast<int64_t>(F->arg_size())};
      if (!(IsConstructor || goesWith(*F, User)) ||
          (Worth.first == 1
               ? F->arg_size() != 1 || IsPlain || BestWorth.first > 1 ||
                     source(*F).Parameters[0].Name == "this"
               : Worth <= BestWorth))
        continue;
      Passed Tried = {Passed::Made, 0, &T,
                      std::make_shared<PlannedCall>(std::move(*Call))};
      const Object *Made = tryMaker(Tried);
      if (Made && Worth.first == 1)
        Worth.second =
            Made->Readable -
            count(ArrayRef(Made->States).take_front(Made->Readable), UnsetByte);
      if (Made && Worth > std::max(BestWorth, {1, 0})) {
        BestWorth = Worth;
        Best = std::move(Tried);
      }
    }
  return Best;
}

std::optional<PlannedCall> Planner::plan(const Function &F,
                                         ArrayRef<const SourceType *> Given) {
  PlannedCall Call = {&F, {}, source(F).Result};
  if (auto Held = Methods.find(&F); Held != Methods.end())
    Call.Slot = Held->second.Slot;
  Call.IsMember = !Given.empty() && source(F).Parameters[0].Name == "this";
  for (auto [ArgNo, T] : enumerate(Given)) {
    bool FollowsRoom = ArgNo && Call.Arguments.back().Size == ScratchBytes;
    bool HasCount = ArgNo + 1 != Given.size() && Given[ArgNo + 1] &&
                    Given[ArgNo + 1]->Kind == SourceType::Integer;
    Passed &How = Call.Arguments.emplace_back();
    if (!T || T->Kind == SourceType::Float)
      continue;
    if (!isAddress(T))
      How = {Passed::Number,
             FollowsRoom && T->Kind == SourceType::Integer ? ScratchCount : 0};
    else if (isStream(*T))
      How = {Passed::Output};
    else if (isCxxText(*T))
      How = {Passed::CxxText, OutputName};
    else if (T->Element && bareName(*T->Element).starts_with("std::") &&
             T->Element->Kind == SourceType::Record)
      return std::nullopt;
    else if (!handleName(T).empty())
      How = objectFor(*T, F);
    else if (const SourceType *Returned = returnedThrough(T))
      How = {Passed::Result, 0, Returned};
    else if (isConstantText(*T) && !HasCount)
      How = {Passed::Text, OutputName};
    else if (!T->Element || T->Element->Bits)
      How = {Passed::Zeros, ScratchBytes};
    // The type that is named here may be the only complete one.
    if (!handleName(T).empty())
      How.Type = T;
  }
  return Call;
}

std::vector<PlannedCall> Planner::callsAfter(const PlannedCall &First) {
  SmallVector<const SourceType *> Handles;
  auto AddHandles = [&](const PlannedCall &Call) {
    auto Add = [&](const SourceType *T) {
      if (StringRef Name = handleName(T);
          !Name.empty() && none_of(Handles, [&](const SourceType *Known) {
            return handleName(Known) == Name;
          }))
        Handles.push_back(T);
    };
    Add(Call.Result);
    for (const Passed &How : Call.Arguments)
      if (How.Kind != Passed::Nothing)
        Add(How.Type);
  };
  AddHandles(First);
  std::vector<PlannedCall> Calls;
  SmallPtrSet<const Function *, 32> Done = {First.Callee};
  for (size_t Next = 0; Next != Handles.size(); ++Next)
    for (const Function *F : Callable) {
      auto IsHandle = [&](const SourceParameter &Taken) {
        return servesAs(Handles[Next], handleName(Taken.Type));
      };
      if (Calls.size() == MaxLaterCalls ||
          none_of(source(*F).Parameters, IsHandle) || !Done.insert(F).second ||
          !goesWith(*F, *First.Callee))
        continue;
      std::optional<Types> Given = argumentTypes(*F);
      std::optional<PlannedCall> Call = Given ? plan(*F, *Given) : std::nullopt;
      if (!Call)
        continue;
      if (specialMember(*F) == 'C')
        Call->construct((*Given)[0]);
      AddHandles(Calls.emplace_back(std::move(*Call)));
    }
  return Calls;
}

/// Whether \p T points to a struct that holds nothing but pointers to
/// functions.
static bool isTable(const SourceType *T) {
  return !handleName(T).empty() && T->Element && !T->Element->Fields.empty() &&
         all_of(T->Element->Fields, [](const SourceType::Field &F) {
           return F.Type && F.Type->Kind == SourceType::Pointer &&
                  StringRef(F.Type->Name).contains("(*)");
         });
}

std::vector<const Function *> Planner::findMethods() {
  std::vector<const Function *> Found;
  for (const Function *F : Callable) {
    const SourceType *Table = source(*F).Result;
    if (!isTable(Table) || !isPublic(*F))
      continue;
    Passed How = objectFor(*Table, *F);
    const Object *Made =
        How.Maker && How.Maker->Callee == F ? tryMaker(How) : nullptr;
    uint64_t Start = Made ? Made->Base : 0;
    for (int Slot : seq<int>(Made ? Table->Element->Fields.size() : 0)) {
      const Object *Code =
          Runs.Objects.find(Runs.load(plain(Start + 8 * Slot), 8).Bits);
      const auto *Held =
          Code ? dyn_cast_or_null<Function>(Code->Maker) : nullptr;
      // A method is given its table first.
      if (Held && !Held->isDeclaration() && !source(*Held).Parameters.empty() &&
          handleName(source(*Held).Parameters[0].Type) == handleName(Table) &&
          Methods.try_emplace(Held, Method{F, Slot}).second)
        Found.push_back(Held);
    }
  }
  append_range(Callable, Found);
  return Found;
}
