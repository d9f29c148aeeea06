//===- Entries.cpp - Finds the entry points, and their handles ------------===//

#include "Planner.h"
#include "refute/Census/Buffers.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// More than a `std::ifstream` takes.
static constexpr uint64_t CxxStreamBytes = 1024;

static bool isFuzzer(const Function &F) {
  return F.getName() == "LLVMFuzzerTestOneInput" && F.arg_size() == 2;
}

/// Whether the symbol of \p F may have `std::istream` or `std::ifstream` in it.
static bool namesCxxStream(const Function &F) {
  return hasMangledName(F) &&
         (F.getName().contains("Si") || F.getName().contains("basic_ifstream"));
}

/// Whether \p F may read a file. What it calls through pointers is not known,
/// unless the whole program is in view.
static bool mayRead(SummaryCache &Summaries, const Function &F) {
  if (F.getParent() != &Summaries.program().module())
    return true;
  const Effects *Does = Summaries.effectsOf(F);
  return Does &&
         (Does->ReadsOutside || (Does->CallsUnknown && namesCxxStream(F)) ||
          (Does->CallsUnknown && Summaries.resolver()));
}

/// Whether \p F can be called, and has a parameter that might bring the input.
static bool mayTakeInput(SummaryCache &Summaries, const Function &F) {
  if (F.hasLocalLinkage() || F.hasLinkOnceLinkage())
    return false;
  for (const Argument &A : F.args())
    if (A.getType()->isPointerTy() && A.getArgNo() + 1 < F.arg_size() &&
        F.getArg(A.getArgNo() + 1)->getType()->isIntegerTy())
      return true;
  return !F.arg_empty() && mayRead(Summaries, F);
}

namespace {

class EntryFinder {
public:
  EntryFinder(const Subject &Code, Runner &Runs, Budget &Work)
      : Code(Code), P(Code.Summaries->program()), Rules(*Code.Summaries),
        Plans(Code, Rules, Runs, Work), Runs(Runs), Work(Work) {}

  std::vector<Entry> find();

private:
  using Types = Planner::Types;

  Entry entryAt(Entry::KindType Kind, PlannedCall First) {
    return {Kind, &Runs, Code.Summaries, std::move(First)};
  }
  void addOpeners(const Function &F);
  void addOpener(Entry Way, ArrayRef<const SourceType *> Given);
  bool learnSuccess(Entry &Way);

  const Subject &Code;
  Program &P;
  Policy Rules;
  Planner Plans;
  Runner &Runs;
  Budget &Work;
  std::vector<Entry> Found;
};

} // namespace

/// Finds the number by which \p Way tells that all went well. An empty file
/// gives the other one, unless the input is only kept for later.
bool EntryFinder::learnSuccess(Entry &Way) {
  Type *Result = Way.First.Callee->getReturnType();
  // If the handle is stored, a pointer that is returned is to an error.
  if (Result->isPointerTy() && Way.First.has(Passed::Result) &&
      handleName(Way.First.Result).empty())
    Way.Success = 0;
  if (!Result->isIntegerTy())
    return Result->isVoidTy() || Result->isPointerTy();
  Sample Probe;
  Probe.Words = Way.Words;
  Probe.FileWord = Way.FileWord;
  RunResult Empty = run(Way, Probe, probing(Work));
  Work.spend(Empty.Work);
  if (!Runs.isRunning() || !Empty.HasInput)
    return false;
  if (!Runs.Disk.WasRead) {
    Way.Success = Empty.Status;
    return Empty.Status <= 1;
  }
  Probe.File.assign(64, '\0');
  RunResult Filled = run(Way, Probe, probing(Work));
  Work.spend(Filled.Work);
  Way.Success = Result->isIntegerTy(1) ||
                (Empty.Status == 0 &&
                 (Filled.Status != 0 || !Way.First.has(Passed::Buffer)));
  // If both files give zero, only in a list of errors is that sure to be none.
  if (!*Way.Success && !Empty.Status)
    return Way.First.Result->Kind == SourceType::Enum;
  return true;
}

/// \p Way has the arguments that bring the input, and \p Given the types of the
/// others.
void EntryFinder::addOpener(Entry Way, ArrayRef<const SourceType *> Given) {
  const Function &F = *Way.First.Callee;
  std::optional<PlannedCall> Whole = Plans.plan(F, Given);
  if (!Whole)
    return;
  for (auto [T, How, Input] :
       zip_equal(Given, Whole->Arguments, Way.First.Arguments)) {
    if (!T)
      How = Input;
    if (T && isConstantText(*T)) {
      How = {Passed::Text, Way.Words.size()};
      Way.Words.emplace_back("r");
    }
  }
  if (specialMember(F) == 'C')
    Whole->construct(Given[0]);
  Way.First = std::move(*Whole);
  if (learnSuccess(Way))
    Way.Later = Plans.callsAfter(Way.First);
  Found.push_back(std::move(Way));
}

/// Whether a text is a path, and an `int` a descriptor, only a run can tell.
void EntryFinder::addOpeners(const Function &F) {
  std::optional<Types> Given = Plans.argumentTypes(F);
  if (!Given)
    return;
  auto Add = [&](size_t ArgNo, ArrayRef<Passed> Input) {
    Entry Way =
        entryAt(Entry::Interface, {&F, SmallVector<Passed, 4>(F.arg_size())});
    Way.Words = {"in.a"};
    Way.FileWord = 0;
    Way.TakesText = isText(*(*Given)[ArgNo]);
    Types Others = *Given;
    llvm::copy(Input, Way.First.Arguments.begin() + ArgNo);
    std::fill_n(Others.begin() + ArgNo, Input.size(), nullptr);
    addOpener(std::move(Way), Others);
  };
  const auto *Stream =
      find_if(*Given, [](const SourceType *T) { return isStream(*T); });
  if (Stream != Given->end())
    return Add(Stream - Given->begin(), {{Passed::Stream}});
  Stream = find_if(*Given, [](const SourceType *T) { return isCxxStream(*T); });
  if (Stream != Given->end())
    return Add(Stream - Given->begin(), {{Passed::CxxStream, CxxStreamBytes}});
  const auto *Bytes =
      find_if(*Given, [](const SourceType *T) { return pointsToBytes(*T); });
  size_t ArgNo = Bytes - Given->begin();
  bool MayRead = mayRead(*Code.Summaries, F);
  if (MayRead && Bytes != Given->end() && isText(**Bytes))
    Add(ArgNo, {{Passed::Text, 0}});
  const auto *Name =
      find_if(*Given, [](const SourceType *T) { return isCxxText(*T); });
  if (MayRead && Name < Bytes)
    Add(Name - Given->begin(), {{Passed::CxxText, 0}});
  if (ArgNo + 1 < Given->size() && Bytes[1]->Kind == SourceType::Integer &&
      Bytes[1]->Bits >= 32 && P.options().Level != ReportLevel::Outside)
    Add(ArgNo, {{Passed::Buffer}, {Passed::Length}});
  const auto *Integer =
      find_if(*Given, [](const SourceType *T) { return T->Name == "int"; });
  if (MayRead && Integer < Bytes)
    Add(Integer - Given->begin(), {{Passed::Descriptor}});
}

std::vector<Entry> EntryFinder::find() {
  for (const Function *F : Plans.findMethods())
    if (P.options().Entries.empty())
      addOpeners(*F);
  for (const Function *F : Code.Functions) {
    if (P.host(*F).role(*F) != FunctionRole::Entry ||
        Rules.exposureOf(*F) != Exposure::Entry || Work.isExhausted())
      continue;
    if (F->getName() == "main") {
      Found.push_back(entryAt(Entry::Main, {F, {}}));
      std::optional<BuildFacts> Built = P.host(*F).build();
      Found.back().Name = Built ? sys::path::stem(Built->Source) : "program";
    } else if (isFuzzer(*F)) {
      Found.push_back(
          entryAt(Entry::Fuzzer, {F, {{Passed::Buffer}, {Passed::Length}}}));
    } else if (mayTakeInput(*Code.Summaries, *F) && Plans.isPublic(*F)) {
      addOpeners(*F);
    }
  }
  return std::move(Found);
}

std::vector<Entry> explore::findEntries(const Subject &Code, Runner &Runs,
                                        Budget &Work) {
  return EntryFinder(Code, Runs, Work).find();
}

bool explore::mayHaveEntries(const Subject &Code) {
  return Machine::canRun(Code.Summaries->program().module()) &&
         any_of(Code.Functions, [&](const Function *F) {
           // It may return a table of pointers, which a compile won't look at.
           return F->getName() == "main" || mayTakeInput(*Code.Summaries, *F) ||
                  (Code.WithConstructors && F->getReturnType()->isPointerTy());
         });
}
