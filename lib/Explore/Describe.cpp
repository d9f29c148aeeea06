//===- Describe.cpp - Puts a failing file into words ----------------------===//

#include "Witness.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Host.h"
#include "refute/Explain/Explain.h"
#include "refute/Replay/InputNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// More would bury the warning.
static constexpr size_t MaxRanges = 3, MaxRangeBytes = 16, MaxShownBytes = 48,
                        MaxStores = 4, MaxOthers = 3;

namespace {

class Describer {
public:
  Describer(const Entry &Way, const Sample &Given, const RunResult &Result)
      : Way(Way), Given(Given), Result(Result), M(*Way.Runs), P(M.program()),
        Found(M.fault()) {}

  Finding describe();

private:
  /// Bytes of the file, by the first and the last.
  using Range = std::pair<uint64_t, uint64_t>;

  void collectCauses(ArrayRef<NodeId> Roots);
  std::string nameOf(Range Bytes) const;
  std::string factOn(Range Bytes) const;
  SmallVector<std::string> facts() const;
  void note(const Instruction *At, std::string Text);
  void noteReads();
  void noteFlow();
  void noteInput();
  std::string command() const;

  const Entry &Way;
  const Sample &Given;
  const RunResult &Result;
  Machine &M;
  Program &P;
  const Fault &Found;
  /// What the failing operand was computed from.
  DenseSet<NodeId> Nodes;
  SmallVector<Range> Ranges;
  std::set<unsigned> Words;
  bool HasLength = false;
  std::vector<Note> Notes;
};

} // namespace

void Describer::collectCauses(ArrayRef<NodeId> Roots) {
  std::set<uint64_t> Bytes;
  M.Values.walk(Roots, [&](NodeId Id) {
    Nodes.insert(Id);
    const Node &N = M.Values[Id];
    HasLength |= N.Sources == FromLength;
    if (N.isLeaf() && N.Sources == FromWord)
      Words.insert((N.Low - FirstWordByte) / WordRoom);
    if (N.isLeaf() && N.Sources == FromFile)
      for (uint64_t Offset = N.Low;
           Offset <= N.High && Offset < Given.File.size(); ++Offset)
        Bytes.insert(Offset);
    return true;
  });
  for (uint64_t Offset : Bytes)
    if (!Ranges.empty() && Ranges.back().second + 1 == Offset)
      Ranges.back().second = Offset;
    else
      Ranges.emplace_back(Offset, Offset);
}

static std::string hexBytes(StringRef Bytes, size_t Most) {
  SmallVector<std::string> Shown;
  for (char Byte : Bytes.take_front(Most))
    Shown.push_back(toHex(StringRef(&Byte, 1), /*LowerCase=*/true));
  return join(Shown, " ") + (Bytes.size() > Most ? " ..." : "");
}

/// What the bytes are to the user.
static const char *inputName(const Entry &Way) {
  return Way.First.has(Passed::Buffer) ? diag::TheBuffer : diag::TheFile;
}

std::string Describer::nameOf(Range Bytes) const {
  return Bytes.first == Bytes.second
             ? message(diag::OneByte, Bytes.first, inputName(Way))
             : message(diag::SomeBytes, Bytes.first, Bytes.second,
                       inputName(Way));
}

std::string Describer::factOn(Range Bytes) const {
  return message(
      Bytes.first == Bytes.second ? diag::Is : diag::Are, nameOf(Bytes),
      hexBytes(StringRef(Given.File).slice(Bytes.first, Bytes.second + 1),
               MaxRangeBytes));
}

SmallVector<std::string> Describer::facts() const {
  SmallVector<std::string> Facts;
  for (Range Bytes : ArrayRef(Ranges).take_back(MaxRanges))
    Facts.push_back(factOn(Bytes));
  if (HasLength)
    Facts.push_back(message(diag::HasSize, inputName(Way),
                            counted(Given.File.size(), diag::Byte)));
  if (Way.Kind == Entry::Main)
    for (unsigned Number : Words)
      Facts.push_back(message(diag::WordIs, Number + 1, Given.Words[Number]));
  return Facts;
}

void Describer::note(const Instruction *At, std::string Text) {
  if (!At || inLibrary(P, *At))
    return;
  SourceSpan Span = P.host(*At).site(*At, Found.Unmet.Kind).Span;
  if (Span.Caret.Line && none_of(Notes, [&](const Note &N) {
        return N.Span.Caret == Span.Caret && N.Message == Text;
      }))
    Notes.push_back({std::move(Span), std::move(Text)});
}

/// A wrapper of a read says little, so the note goes to the first caller that
/// is not small, or that is still running.
void Describer::noteReads() {
  constexpr unsigned WrapperSize = 60;
  for (Range Bytes : ArrayRef(Ranges).take_back(MaxRanges)) {
    auto Read = find_if(reverse(M.Disk.Reads), [&](const FileRead &R) {
      return Bytes.first - R.Offset < R.Size;
    });
    if (Read == M.Disk.Reads.rend())
      continue;
    ArrayRef<const CallBase *> Calls = Read->Calls;
    auto IsOnStack = [&] {
      return Calls.size() <= Found.Calls.size() + 1 &&
             equal(Calls.drop_back(),
                   ArrayRef(Found.Calls).take_front(Calls.size() - 1));
    };
    while (Calls.size() > 1 && !IsOnStack() &&
           (inLibrary(P, *Calls.back()) ||
            Calls.back()->getFunction()->getInstructionCount() <= WrapperSize))
      Calls = Calls.drop_back();
    note(Calls.back(),
         message(Bytes.first == Bytes.second ? diag::Is : diag::Are,
                 nameOf(Bytes), diag::ReadHere));
  }
}

void Describer::noteFlow() {
  SmallSetVector<const Instruction *, 8> Stores;
  for (const Landmark &Store : M.Stores)
    if (Nodes.contains(Store.Value))
      Stores.insert(Store.At);
  for (const Instruction *At : Stores.getArrayRef().take_back(MaxStores))
    note(At, diag::StoredHere);
  for (const Landmark &Overflow : M.Overflows)
    if (Nodes.contains(Overflow.Value))
      return note(Overflow.At, diag::WrapsHere);
}

std::string Describer::command() const {
  std::string Text;
  for (const std::string &Word : Given.Words)
    Text += " " + shellWord(Word);
  return Text;
}

void Describer::noteInput() {
  const Function &First = *Way.First.Callee;
  auto Add = [&](std::string Text) {
    Notes.push_back({P.host(First).function(First).Span, std::move(Text)});
  };
  if (Way.Kind == Entry::Main)
    Add(message(diag::FailingCommand,
                shellWord(Way.Name) + command() +
                    (M.Disk.ReadsStandardInput ? " <FILE" : "")));
  else
    Add(message(diag::FailingCall, spellCalls(Way, Given, Result)));
  bool IsNamed = Given.FileWord >= 0 && !M.Disk.ReadsStandardInput &&
                 !Way.First.has(Passed::Buffer);
  std::string Name =
      IsNamed ? message(diag::Quoted, Given.fileName()) : inputName(Way);
  if (M.Disk.WasRead)
    Add(Given.File.empty() ? message(diag::IsEmpty, Name)
                           : message(diag::HoldsBytes, Name,
                                     counted(Given.File.size(), diag::Byte),
                                     hexBytes(Given.File, MaxShownBytes)));
  size_t Shown = 0;
  for (const std::string &Other : M.Disk.Others)
    if (++Shown <= MaxOthers)
      Add(message(diag::Assuming,
                  message(Given.OthersExist ? diag::IsEmpty : diag::IsMissing,
                          message(diag::Quoted, Other))));
}

Finding Describer::describe() {
  collectCauses(Found.Causes);
  SmallVector<std::string> Facts = facts();
  bool IsCausedByFile = !Ranges.empty();
  noteReads();
  noteFlow();

  Counterexample Example;
  Example.Entry = Way.First.Callee;
  Example.Kind = Found.Unmet.Shape == Obligation::Assertion &&
                         inLibrary(P, *Found.Unmet.At)
                     ? Check::Require
                     : Found.Unmet.Kind;
  ReplayResult &Run = Example.Failing;
  Run.End = ReplayResult::Failed;
  Run.Failure = &Found.Unmet;
  Run.Calls = Found.Calls;
  Run.Operand = APInt(64, Found.Operand);
  if (Found.Unmet.Shape == Obligation::ShiftCount)
    Run.Operand = Run.Operand.trunc(
        Found.Unmet.Operand->getType()->getScalarSizeInBits());
  Run.Outside = Found.Outside;
  Run.Misused = Found.Misused;
  Run.CalleeArguments.resize(Found.Unmet.At->getFunction()->arg_size());
  Finding Said = explainFault(P, Example, Facts);
  Said.Notes.insert(Said.Notes.begin(), Notes.begin(), Notes.end());
  Notes.clear();
  if (Found.Unmet.Shape == Obligation::Access &&
      reportedDepth(P, Found.Unmet, Example.Kind, Found.Calls) !=
          Found.Calls.size())
    note(Found.Unmet.Site, diag::UsedHere);
  noteInput();
  append_range(Said.Notes, Notes);
  Said.Witness = Way.Kind != Entry::Interface && IsCausedByFile
                     ? WitnessKind::Program
                     : WitnessKind::Driven;
  if (!P.options().Repro.empty())
    Said.Replica = reproduce(
        P, Example, Said,
        {M.modules(), M.linkerFlags(),
         Way.Kind == Entry::Main ? "" : writeCaller(Way, Given, Result),
         Way.Name, Way.Kind == Entry::Main ? command() : "",
         Given.fileName().str(), Given.File});
  return Said;
}

Finding explore::describe(const Entry &Way, const Sample &Given,
                          const RunResult &Result) {
  return Describer(Way, Given, Result).describe();
}
