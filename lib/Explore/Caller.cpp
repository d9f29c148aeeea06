//===- Caller.cpp - The calls of an interface, as text --------------------===//

#include "Witness.h"
#include "refute/Basic/Host.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// \p Text as a literal of C.
static std::string literal(StringRef Text) {
  std::string Spelled = "\"";
  for (char C : Text)
    Spelled += C == '"' || C == '\\' || C == '?' ? std::string{'\\', C}
                                                 : std::string(1, C);
  return Spelled + '"';
}

namespace {

class CallWriter {
public:
  CallWriter(const Entry &Way, const Sample &Given, const RunResult &Result,
             bool IsProgram);

  /// One for each call, and for what those need.
  SmallVector<std::string> Statements;
  /// The functions that a program names.
  SetVector<const Function *> Named;

private:
  std::string declared(unsigned Number);
  std::string argument(Passed::KindType Kind, uint64_t Value);
  std::string callee(const MadeCall &Call, ArrayRef<std::string> Arguments);

  Program &P;
  const Sample &Given;
  const RunResult &Result;
  bool IsProgram;
  /// Of what is held; empty until that is declared.
  std::vector<std::string> Names;
};

} // namespace

static std::string typeName(const Type &T) {
  if (T.isIntegerTy())
    return T.isIntegerTy(1) ? "_Bool"
                            : formatv("int{0}_t", T.getIntegerBitWidth()).str();
  return T.isPointerTy()  ? "void *"
         : T.isFloatTy()  ? "float"
         : T.isDoubleTy() ? "double"
                          : "void";
}

static std::string declaration(const Function &F, StringRef Name) {
  auto Parameters = map_range(
      F.args(), [](const Argument &A) { return typeName(*A.getType()); });
  return formatv("{0} {1}({2})", typeName(*F.getReturnType()), Name,
                 F.arg_empty() ? "void" : join(to_vector(Parameters), ", "));
}

/// Gives what is held under \p Number a name, and returns the start of its
/// declaration.
std::string CallWriter::declared(unsigned Number) {
  StringRef Own = Result.Objects[Number].Name;
  std::string Name = IsProgram || Own == "this" ? "object"
                     : Own.empty()              ? "handle"
                                                : Own.str();
  if (is_contained(Names, Name))
    Name += utostr(Number + 1);
  return (IsProgram ? "void *" : "") + (Names[Number] = Name) + " = ";
}

std::string CallWriter::argument(Passed::KindType Kind, uint64_t Value) {
  auto Need = [&](std::string Statement) {
    if (IsProgram)
      Statements.push_back(std::move(Statement));
  };
  switch (Kind) {
  case Passed::Text:
    return literal(Given.word(Value));
  case Passed::CxxText:
    return IsProgram
               ? formatv("(size_t[4]){{(size_t){0}, {1}, {1}}",
                         literal(Given.word(Value)), Given.word(Value).size())
               : literal(Given.word(Value));
  case Passed::Stream:
    return IsProgram ? "stdin" : "file";
  case Passed::Output:
    return "stdout";
  case Passed::CxxStream:
    Need(formatv("void *stream = malloc({0})", Value));
    Need("openStream(stream, " + literal(Given.fileName()) + ", 8)");
    return "stream";
  case Passed::Descriptor:
    return "open(" + literal(Given.fileName()) + ", O_RDONLY)";
  case Passed::Buffer:
    Need(formatv("void *buffer = malloc({0})", Given.File.size()));
    Need(formatv("fread(buffer, 1, {0}, stdin)", Given.File.size()));
    return "buffer";
  case Passed::Length:
    return utostr(Given.File.size());
  case Passed::Made:
  case Passed::Result:
    if (const Held &Own = Result.Objects[Value]; Names[Value].empty())
      Need(declared(Value) + formatv(Own.Kind == Passed::Zeros
                                         ? "calloc({0}, 1)"
                                     : Own.Kind == Passed::Blank ? "malloc({0})"
                                                                 : "0",
                                     Own.Size)
                                 .str());
    return (Kind == Passed::Result ? "&" : "") + Names[Value];
  default:
    return utostr(Value);
  }
}

std::string CallWriter::callee(const MadeCall &Call,
                               ArrayRef<std::string> Arguments) {
  const Function &F = *Call.Callee;
  if (!IsProgram && Call.Slot >= 0)
    return Arguments[0] + "->" +
           Result.Objects[Call.Arguments[0].second]
               .Type->Element->Fields[Call.Slot]
               .Name;
  if (!IsProgram)
    return P.host(F).function(F).Name;
  if (Call.Slot >= 0)
    return formatv("(({0}){1})[{2}]", declaration(F, "(**)"), Arguments[0],
                   Call.Slot);
  Named.insert(&F);
  return "function" + utostr(llvm::find(Named, &F) - Named.begin());
}

CallWriter::CallWriter(const Entry &Way, const Sample &Given,
                       const RunResult &Result, bool IsProgram)
    : P(Way.Runs->program()), Given(Given), Result(Result),
      IsProgram(IsProgram), Names(Result.Objects.size()) {
  auto IsPassed = [&](int Number) {
    return any_of(Result.Calls, [&](const MadeCall &Call) {
      return is_contained(Call.Arguments, std::pair<Passed::KindType, uint64_t>(
                                              Passed::Made, Number));
    });
  };
  for (const MadeCall &Call : Result.Calls) {
    SmallVector<std::string> Arguments;
    for (auto [Kind, Value] : Call.Arguments)
      Arguments.push_back(argument(Kind, Value));
    std::string Kept = IsPassed(Call.Result) ? declared(Call.Result) : "";
    Statements.push_back(Kept + callee(Call, Arguments) + "(" +
                         join(Arguments, ", ") + ")");
  }
}

std::string explore::spellCalls(const Entry &Way, const Sample &Given,
                                const RunResult &Result) {
  constexpr ptrdiff_t MaxRepeats = 3;
  CallWriter Writer(Way, Given, Result, /*IsProgram=*/false);
  SmallVector<std::string> Shown;
  for (ArrayRef Rest = Writer.Statements; !Rest.empty();) {
    ptrdiff_t Times =
        Rest.take_while([&](StringRef S) { return S == Rest[0]; }).size();
    if (Times > MaxRepeats)
      Shown.push_back(formatv("{0} {1} times", Rest[0], Times));
    else
      Shown.append(Times, Rest[0]);
    Rest = Rest.drop_front(Times);
  }
  return join(Shown, "; ");
}

/// The functions are declared by their symbols, so that no header is needed and
/// those of C++ can be called too.
std::string explore::writeCaller(const Entry &Way, const Sample &Given,
                                 const RunResult &Result) {
  CallWriter Writer(Way, Given, Result, /*IsProgram=*/true);
  std::string Text = "#include <fcntl.h>\n#include <stdint.h>\n#include "
                     "<stdio.h>\n#include <stdlib.h>\n\n";
  if (Way.First.has(Passed::CxxStream))
    Text += "void openStream(void *, const char *, int) __asm__(\n"
            "  "
            "\"_ZNSt14basic_ifstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_"
            "Openmode\");\n";
  for (auto [Number, F] : enumerate(Writer.Named))
    Text += formatv("{0} __asm__({1});\n",
                    declaration(*F, "function" + utostr(Number)),
                    literal(F->getName()));
  return Text + "\nint main(void) {\n  " + join(Writer.Statements, ";\n  ") +
         ";\n}\n";
}
