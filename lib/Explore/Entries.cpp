//===- Entries.cpp - Finds the entry points, and their handles ------------===//

#include "Entry.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Buffers.h"
#include "refute/Policy/Policy.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// The room that is given for results, and the count that goes with it.
static constexpr uint64_t ScratchBytes = 1 << 20, ScratchCount = 64;
/// More than a `std::ifstream` takes.
static constexpr uint64_t CxxStreamBytes = 1024;
static constexpr RunMode Probing = {.Patience = 200000, .MaxSteps = 2000000};

/// The name of \p T, without what does not tell it from another type.
static StringRef bareName(const SourceType &T) {
  StringRef Name = T.Name;
  while (Name.consume_front("const ") || Name.consume_front("struct ") ||
         Name.consume_front("class "))
    continue;
  return Name;
}

static bool isAddress(const SourceType *T) {
  return T &&
         (T->Kind == SourceType::Pointer || T->Kind == SourceType::Reference);
}

static bool isStream(const SourceType &T) {
  return T.Element &&
         is_contained({"FILE", "_IO_FILE", "std::FILE"}, bareName(*T.Element));
}

static bool isCxxStream(const SourceType &T) {
  return T.Element &&
         is_contained({"std::istream", "std::ifstream", "istream", "ifstream"},
                      bareName(*T.Element));
}

/// What \p T is a handle of: a struct, or `void` under another name. Empty if
/// it is none.
static StringRef handleName(const SourceType *T) {
  if (!isAddress(T) || isStream(*T) || isCxxStream(*T))
    return "";
  if (T->Element)
    return T->Element->Kind == SourceType::Record &&
                   !bareName(*T->Element).starts_with("std::")
               ? bareName(*T->Element)
               : "";
  return bareName(*T).starts_with("void") ? "" : bareName(*T);
}

static bool pointsToBytes(const SourceType &T) {
  return T.Kind == SourceType::Pointer && handleName(&T).empty() &&
         (!T.Element ||
          (T.Element->Kind == SourceType::Integer && T.Element->Bits == 8));
}

static bool isText(const SourceType &T) {
  return pointsToBytes(T) && T.Element && bareName(*T.Element) == "char";
}

static bool holdsPointers(const SourceType &T) {
  return isAddress(&T) || (T.Element && holdsPointers(*T.Element)) ||
         any_of(T.Fields, [](const SourceType::Field &F) {
           return F.Type && holdsPointers(*F.Type);
         });
}

/// Of a C++ symbol: `~` for a destructor, `C` for a constructor, and else zero.
static char specialMember(const Function &F) {
  ItaniumPartialDemangler Demangler;
  std::string Symbol = F.getName().str();
  if (!hasMangledName(F) || Demangler.partialDemangle(Symbol.c_str()) ||
      !Demangler.isCtorOrDtor())
    return 0;
  return StringRef(demangle(Symbol)).contains("::~") ? '~' : 'C';
}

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
  EntryFinder(const Subject &Code, Machine &Runs, Budget &Work)
      : Code(Code), P(Code.Summaries->program()), Rules(*Code.Summaries),
        Runs(Runs), Work(Work) {}

  std::vector<Entry> find();

private:
  using Types = SmallVector<const SourceType *, 4>;

  const SourceFunction &source(const Function &F) {
    return P.host(F).function(F);
  }
  Entry entryAt(Entry::KindType Kind, PlannedCall First) {
    return {Kind, &Runs, Code.Summaries, std::move(First)};
  }
  std::optional<Types> argumentTypes(const Function &F);
  bool goesWith(const Function &F, const Function &Opener);
  uint64_t bytesSetBy(const Function &F, uint64_t Size);
  Passed objectFor(const SourceType &T, const Function &User);
  std::optional<PlannedCall> plan(const Function &F,
                                  ArrayRef<const SourceType *> Given);
  void addOpeners(const Function &F);
  void addOpener(Entry Way, ArrayRef<const SourceType *> Given);
  void addLaterCalls(Entry &Way, StringRef Handle);
  bool learnSuccess(Entry &Way);

  const Subject &Code;
  Program &P;
  Policy Rules;
  Machine &Runs;
  Budget &Work;
  /// The functions that other code can call.
  std::vector<const Function *> Callable;
  StringMap<Passed> Objects;
  std::vector<Entry> Found;
};

} // namespace

/// None unless each IR argument is a parameter of its own, and a scalar.
std::optional<EntryFinder::Types>
EntryFinder::argumentTypes(const Function &F) {
  Types Given;
  for (const SourceParameter &Parameter : source(F).Parameters) {
    if (Parameter.IsIndirect || Parameter.Pieces.size() != 1 ||
        Parameter.Pieces[0].ArgNo != Given.size() ||
        Parameter.Type->Kind == SourceType::Record || Parameter.Type->Bits > 64)
      return std::nullopt;
    Given.push_back(Parameter.Type);
  }
  return Given.size() == F.arg_size() && !F.isVarArg() ? std::optional(Given)
                                                       : std::nullopt;
}

/// Whether \p F is meant for those who call \p Opener.
bool EntryFinder::goesWith(const Function &F, const Function &Opener) {
  const SourceFunction &Source = source(F);
  if (Source.Visibility != source(Opener).Visibility)
    return false;
  auto IsShared = [&](const std::string &Header) {
    return is_contained(source(Opener).Headers, Header);
  };
  return any_of(Source.Headers, IsShared) ||
         (Source.Headers.empty() == source(Opener).Headers.empty() &&
          !Rules.isInternal(F));
}

/// How many bytes \p F sets of an object that has none set.
uint64_t EntryFinder::bytesSetBy(const Function &F, uint64_t Size) {
  Word Blank;
  do {
    Runs.start({}, Probing);
    Blank = Runs.allocate(plain(Size), nullptr);
    Runs.call(F, Blank);
    Work.spend(Runs.work());
  } while (Runs.ending() == Ending::Premature);
  if (!Runs.isRunning())
    return 0;
  const Object &Made = *Runs.Objects.find(Blank.Bits);
  return Made.Readable -
         count(ArrayRef(Made.States).take_front(Made.Readable), UnsetByte);
}

/// What a caller of \p User passes for the handle type \p T. An object that
/// nothing sets up is left unset if it has pointers, so that no run relies on
/// it.
Passed EntryFinder::objectFor(const SourceType &T, const Function &User) {
  StringRef Name = handleName(&T);
  uint64_t Size = T.Element ? T.Element->Bits / 8 : 0, MostSet = 0;
  auto [Known, IsNew] = Objects.try_emplace(Name);
  Passed &Best = Known->second;
  if (!IsNew)
    return Best;
  if (Size)
    Best = {holdsPointers(*T.Element) ? Passed::Blank : Passed::Zeros, Size};
  for (const Function *F : Callable) {
    ArrayRef<SourceParameter> Takes = source(*F).Parameters;
    bool Returns = F->arg_empty() && handleName(source(*F).Result) == Name;
    bool IsGiven = Size && !Takes.empty() && handleName(Takes[0].Type) == Name;
    bool IsConstructor = IsGiven && specialMember(*F) == 'C';
    if (!(Returns || IsGiven) || !argumentTypes(*F) ||
        !(IsConstructor || goesWith(*F, User)))
      continue;
    if (Returns)
      return Best = {Passed::Made, 0, F};
    if (IsConstructor &&
        none_of(Takes.drop_front(),
                [](const SourceParameter &A) { return isAddress(A.Type); }))
      return Best = {Passed::Made, Size, F};
    if (Takes.size() != 1 || Takes[0].Name == "this" ||
        Best.Kind == Passed::Zeros)
      continue;
    if (uint64_t Set = bytesSetBy(*F, Size); Set > MostSet) {
      MostSet = Set;
      Best = {Passed::Made, Size, F};
    }
  }
  return Best;
}

/// A call of \p F with harmless arguments, but for those whose type is null.
std::optional<PlannedCall>
EntryFinder::plan(const Function &F, ArrayRef<const SourceType *> Given) {
  PlannedCall Call = {&F, {}};
  for (const SourceType *T : Given) {
    bool FollowsRoom =
        !Call.Arguments.empty() && Call.Arguments.back().Size == ScratchBytes;
    Passed &How = Call.Arguments.emplace_back();
    if (!T || T->Kind == SourceType::Float)
      continue;
    if (!isAddress(T))
      How = {Passed::Number,
             FollowsRoom && T->Kind == SourceType::Integer ? ScratchCount : 0};
    else if (isStream(*T) ||
             (T->Element && bareName(*T->Element).starts_with("std::") &&
              T->Element->Kind == SourceType::Record))
      return std::nullopt;
    else if (!handleName(T).empty())
      How = objectFor(*T, F);
    else if (!T->Element || T->Element->Bits)
      How = {Passed::Zeros, ScratchBytes};
  }
  return Call;
}

void EntryFinder::addLaterCalls(Entry &Way, StringRef Handle) {
  for (const Function *F : Callable) {
    ArrayRef<SourceParameter> Takes = source(*F).Parameters;
    size_t ArgNo = find_if(Takes,
                           [&](const SourceParameter &A) {
                             return handleName(A.Type) == Handle;
                           }) -
                   Takes.begin();
    std::optional<Types> Given =
        ArgNo != Takes.size() ? argumentTypes(*F) : std::nullopt;
    if (!Given || F == Way.First.Callee || specialMember(*F) == 'C' ||
        !goesWith(*F, *Way.First.Callee))
      continue;
    (*Given)[ArgNo] = nullptr;
    if (std::optional<PlannedCall> Call = plan(*F, *Given)) {
      Call->Arguments[ArgNo].Kind = Passed::Handle;
      Way.Later.push_back(std::move(*Call));
    }
  }
}

/// Finds the result by which \p Way, whose handle is an argument, tells that
/// all went well. An empty file gives the other one, unless bytes are only
/// stored.
bool EntryFinder::learnSuccess(Entry &Way) {
  Type *Result = Way.First.Callee->getReturnType();
  if (!Result->isIntegerTy())
    return Result->isVoidTy();
  Sample Probe;
  Probe.Words = Way.Words;
  Probe.FileWord = Way.FileWord;
  RunResult Empty = run(Way, Probe, Probing);
  Work.spend(Empty.Work);
  if (!Runs.isRunning() || !Runs.Disk.WasRead)
    return false;
  Probe.File.assign(64, '\0');
  RunResult Filled = run(Way, Probe, Probing);
  Work.spend(Filled.Work);
  Way.Success = Result->isIntegerTy(1) ||
                (Empty.Status == 0 &&
                 (Filled.Status != 0 || !Way.First.has(Passed::Buffer)));
  // If both files give zero, only in a list of errors is that sure to be none.
  if (!Way.Success && !Empty.Status)
    return source(*Way.First.Callee).Result->Kind == SourceType::Enum;
  return true;
}

/// \p Way has the arguments that bring the input, and \p Given the types of the
/// others.
void EntryFinder::addOpener(Entry Way, ArrayRef<const SourceType *> Given) {
  const Function &F = *Way.First.Callee;
  std::optional<PlannedCall> Rest = plan(F, Given);
  if (!Rest)
    return;
  StringRef Handle = handleName(source(F).Result);
  for (auto [ArgNo, T, How] : enumerate(Given, Way.First.Arguments)) {
    if (T)
      How = Rest->Arguments[ArgNo];
    if (T && isText(*T) && T->Element->Name.starts_with("const ")) {
      How = {Passed::Text, Way.Words.size()};
      Way.Words.emplace_back("r");
    }
    if (T && ArgNo == 0 && specialMember(F) == 'C')
      How = {Passed::Blank, T->Element->Bits / 8};
    if (Handle.empty() && !handleName(T).empty() &&
        How.Kind != Passed::Nothing) {
      Handle = handleName(T);
      Way.HandleArgNo = ArgNo;
    }
  }
  if (!Handle.empty() && (Way.HandleArgNo < 0 || learnSuccess(Way)))
    addLaterCalls(Way, Handle);
  Found.push_back(std::move(Way));
}

/// Whether a text is a path, and an `int` a descriptor, only a run can tell.
void EntryFinder::addOpeners(const Function &F) {
  std::optional<Types> Given = argumentTypes(F);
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
  if (ArgNo + 1 < Given->size() && Bytes[1]->Kind == SourceType::Integer &&
      Bytes[1]->Bits >= 32 && P.options().Level != ReportLevel::Outside)
    Add(ArgNo, {{Passed::Buffer}, {Passed::Length}});
  const auto *Integer =
      find_if(*Given, [](const SourceType *T) { return T->Name == "int"; });
  if (MayRead && Integer < Bytes)
    Add(Integer - Given->begin(), {{Passed::Descriptor}});
}

std::vector<Entry> EntryFinder::find() {
  for (const Function *F : Code.Functions)
    if (P.host(*F).role(*F) == FunctionRole::Entry &&
        source(*F).Visibility != SourceFunction::Hidden &&
        F->getName() != "main")
      Callable.push_back(F);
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
    } else if (mayTakeInput(*Code.Summaries, *F) && !Rules.isInternal(*F)) {
      addOpeners(*F);
    }
  }
  return std::move(Found);
}

std::vector<Entry> explore::findEntries(const Subject &Code, Machine &Runs,
                                        Budget &Work) {
  return EntryFinder(Code, Runs, Work).find();
}

bool explore::mayHaveEntries(const Subject &Code) {
  return Machine::canRun(Code.Summaries->program().module()) &&
         any_of(Code.Functions, [&](const Function *F) {
           return F->getName() == "main" || mayTakeInput(*Code.Summaries, *F);
         });
}
