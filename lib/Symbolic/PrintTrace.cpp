//===- PrintTrace.cpp - A symbolic run as text ----------------------------===//

#include "refute/Symbolic/Trace.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/raw_ostream.h"

#include <map>

using namespace llvm;
using namespace refute;

namespace {
class TracePrinter {
public:
  explicit TracePrinter(Trace &Run) : Run(Run) {}

  void print(raw_ostream &OS);

private:
  std::string text(Term T);
  std::string place(const Instruction &At);
  std::string meaning(Term Variable);
  void add(const Event &When, const Twine &What);

  Trace &Run;
  /// By their times.
  std::multimap<unsigned, std::string> Lines;
  SetVector<Term> Named;
};
} // namespace

std::string TracePrinter::text(Term T) {
  std::string Text;
  raw_string_ostream OS(Text);
  printTerm(OS, T, [&](Term Variable) {
    Named.insert(Variable);
    OS << 'v' << Variable->index();
  });
  return Text;
}

std::string TracePrinter::place(const Instruction &At) {
  unsigned Line =
      Run.program().host(At).site(At, Check::Bounds).Span.Caret.Line;
  return Line ? " at line " + std::to_string(Line) : "";
}

std::string TracePrinter::meaning(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  std::string Where;
  if (From.Where.Base)
    Where = (From.Where.isLength()
                 ? "the length at "
                 : std::to_string(From.Where.Bits) + " bits at ") +
            text(From.Where.Base) + " + " + text(From.Where.Offset);
  switch (From.Kind) {
  case Origin::Argument:
    return "argument " +
           std::to_string(cast<Argument>(From.Source)->getArgNo());
  case Origin::Memory:
    return Where + ", at entry";
  case Origin::Result:
    return "the result of the call" + place(*From.Call->Call);
  case Origin::Output:
    return Where + ", after the call" + place(*From.Call->Call);
  case Origin::Device:
    return "a device register";
  case Origin::Mishap:
    return "whether the call" + place(*From.Call->Call) + " fails";
  case Origin::Object:
    return From.Pointee->Size
               ? "an object of " + text(From.Pointee->Size) + " bytes"
               : "an object";
  case Origin::Iteration:
    return (Where.empty() ? "a variable" : Where) + ", in any iteration";
  case Origin::Changed:
    return Where + ", which may have changed";
  case Origin::Opaque:
    return "not modelled";
  }
  llvm_unreachable("each kind is listed");
}

void TracePrinter::add(const Event &When, const Twine &What) {
  std::string Line = What.str();
  if (When.Reached->Parent)
    Line += "; reached if " + text(When.Reached->Condition);
  Lines.emplace(When.Time, std::string(2 * When.In->Depth, ' ') + Line);
}

void TracePrinter::print(raw_ostream &OS) {
  for (const Site &S : Run.Sites)
    add(S, info(S.Obligation->Kind).Name + place(*S.Obligation->Site) +
               " fails if " + text(S.Fails));
  for (const UnsizedAccess &A : Run.UnsizedAccesses)
    add(A, "access" + place(*A.Obligation->Site) + " to " +
               text(A.Target.Base) + " + " + text(A.Target.Offset) +
               ", of no known size");
  for (const CallRecord &Call : Run.Calls)
    add(Call, Twine(Call.Model   ? "modelled"
                    : Call.Known ? "skipped"
                                 : "unknown") +
                  " call" + place(*Call.Call));
  for (const LoopRecord &Loop : Run.Loops)
    add(Loop, "loop" + place(Loop.Header->back()));
  for (const Gap &G : Run.Gaps)
    add(G, "given up" + place(*G.At));
  for (const std::string &Line : make_second_range(Lines))
    OS << "  " << Line << '\n';
  if (Term Result = Run.root().Result)
    OS << "  returns " << text(Result) << '\n';
  // A meaning may name more variables.
  for (unsigned I = 0; I != Named.size(); ++I)
    OS << "  v" << Named[I]->index() << ": " << meaning(Named[I]) << '\n';
}

void Trace::print(raw_ostream &OS) { TracePrinter(*this).print(OS); }
