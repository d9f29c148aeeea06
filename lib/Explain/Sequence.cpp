//===- Sequence.cpp - A sequence of calls in words ------------------------===//

#include "Sequence.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Records.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;

SequenceWording::SequenceWording(Program &P, const CallSequence &Sequence) {
  for (const CallSequence::Call &Made : Sequence.Calls) {
    const Function &F = *Made.Callee;
    MemberMark Mark = memberMark(F);
    RepeatedCall &Call = Calls.emplace_back(RepeatedCall{{}, {}, Made.Times});
    if (Mark.constructs())
      Class = Record::decode(*Mark.Of).Name;
    if (Mark.Of && Mark.Kind == MemberKind::DefaultConstructor) {
      StringRef Plain = StringRef(Class).split('<').first;
      Call.Function = (Class + "::" + Plain.substr(Plain.rfind(':') + 1)).str();
      continue;
    }
    const SourceFunction &Source = P.host(F).function(F);
    Call.Function = Source.Name;
    for (auto [A, Parameter, Given] :
         zip(F.args(), Source.Parameters, Made.Arguments))
      if (!Mark.Of || A.getArgNo() != 0)
        Call.Arguments.push_back(A.getType()->isPointerTy()
                                     ? "_"
                                     : spellNumber(Given, Parameter.Type));
  }
}

std::string SequenceWording::statement(const RepeatedCall &Call,
                                       size_t Index) const {
  std::string Text = "(" + join(Call.Arguments, ", ") + ")";
  StringRef Name = Call.Function, Plain = StringRef(Class).split('<').first;
  if (Class.empty()) {
    Text.insert(0, Name);
  } else {
    char Initial = Plain[Plain.rfind(':') + 1];
    std::string Object(1, isAlpha(Initial) ? toLower(Initial) : 'x');
    Text = Index ? (Object + "." + Name.rsplit("::").second + Text).str()
                 : Class + " " + Object + (Call.Arguments.empty() ? "" : Text);
  }
  return Call.Times == 1 ? Text : message(diag::Repeated, Text, Call.Times);
}

std::string SequenceWording::text(ArrayRef<RepeatedCall> Some,
                                  size_t First) const {
  SmallVector<std::string> Parts;
  for (size_t Index : seq(First, Some.size()))
    Parts.push_back(statement(Some[Index], Index));
  return join(Parts, "; ");
}

std::string SequenceWording::lead() const {
  constexpr size_t MaxShown = 3;
  std::vector<RepeatedCall> Before = Calls;
  if (!--Before.back().Times)
    Before.pop_back();
  size_t First = !Class.empty() && Before.front().Arguments.empty();
  if (Before.size() == First)
    return Class.empty() ? diag::AtFirstCall
                         : message(diag::OnNewObject, Class);
  return Before.size() - First > MaxShown
             ? diag::AfterSomeCalls
             : message(diag::After, text(Before, First));
}
