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
  CallWriter(const Entry &Way, const Sample &Given, bool IsProgram)
      : Way(Way), Given(Given), IsProgram(IsProgram) {}

  /// A statement for each call.
  SmallVector<std::string> calls(unsigned LaterCalls);

  /// The functions that a program names.
  SetVector<const Function *> Named;

private:
  const SourceFunction &source(const Function &F) {
    return Way.Runs->program().host(F).function(F);
  }
  std::string call(const Function &F, ArrayRef<std::string> Arguments);
  std::string make(const Passed &How, const std::string &Name);
  SmallVector<std::string> arguments(const PlannedCall &Call, bool IsLater);

  const Entry &Way;
  const Sample &Given;
  bool IsProgram;
  std::string Handle = "handle";
  SmallVector<std::string> Statements;
};

} // namespace

std::string CallWriter::call(const Function &F,
                             ArrayRef<std::string> Arguments) {
  Named.insert(&F);
  std::string Name =
      IsProgram ? "function" + utostr(llvm::find(Named, &F) - Named.begin())
                : source(F).Name;
  return Name + "(" + join(Arguments, ", ") + ")";
}

/// Adds what it takes to have the object \p Name, and returns that.
std::string CallWriter::make(const Passed &How, const std::string &Name) {
  std::string Declared = (IsProgram ? "void *" : "") + Name + " = ";
  if (How.Size && IsProgram)
    Statements.push_back(Declared + formatv(How.Kind == Passed::Zeros
                                                ? "calloc({0}, 1)"
                                                : "malloc({0})",
                                            How.Size)
                                        .str());
  if (!How.Maker)
    return Name;
  SmallVector<std::string> Arguments(How.Maker->arg_size(), "0");
  if (How.Size)
    Arguments[0] = Name;
  Statements.push_back((How.Size ? "" : Declared) +
                       call(*How.Maker, Arguments));
  return Name;
}

SmallVector<std::string> CallWriter::arguments(const PlannedCall &Call,
                                               bool IsLater) {
  SmallVector<std::string> Texts;
  for (auto [ArgNo, How] : enumerate(Call.Arguments)) {
    VariableId Variable = argumentVariable(IsLater, ArgNo);
    auto Chosen = Given.Numbers.find(Variable);
    switch (How.Kind) {
    case Passed::Nothing:
    case Passed::Number:
      Texts.push_back(
          utostr(Chosen == Given.Numbers.end() ? How.Size : Chosen->second));
      break;
    case Passed::Text:
      Texts.push_back(literal(Given.Words[How.Size]));
      break;
    case Passed::Stream:
      Texts.emplace_back(IsProgram ? "stdin" : "file");
      break;
    case Passed::CxxStream:
      if (IsProgram)
        Statements.append(
            {formatv("void *stream = malloc({0})", How.Size),
             "openStream(stream, " + literal(Given.fileName()) + ", 8)"});
      Texts.emplace_back("stream");
      break;
    case Passed::Descriptor:
      Texts.push_back("open(" + literal(Given.fileName()) + ", O_RDONLY)");
      break;
    case Passed::Buffer:
      if (IsProgram)
        Statements.append(
            {formatv("void *buffer = malloc({0})", Given.File.size()),
             formatv("fread(buffer, 1, {0}, stdin)", Given.File.size())});
      Texts.emplace_back("buffer");
      break;
    case Passed::Length:
      Texts.push_back(utostr(Given.File.size()));
      break;
    case Passed::Handle:
      Texts.push_back(Handle);
      break;
    default:
      StringRef Name = source(*Call.Callee).Parameters[ArgNo].Name;
      Texts.push_back(
          make(How, IsProgram ? "object" + utostr(Variable - FirstArgument)
                    : Name == "this" ? "object"
                                     : Name.str()));
    }
  }
  return Texts;
}

SmallVector<std::string> CallWriter::calls(unsigned LaterCalls) {
  SmallVector<std::string> Arguments = arguments(Way.First, /*IsLater=*/false);
  std::string Kept = !LaterCalls || Way.HandleArgNo >= 0 ? ""
                     : IsProgram                         ? "void *handle = "
                                                         : "handle = ";
  Statements.push_back(Kept + call(*Way.First.Callee, Arguments));
  if (Way.HandleArgNo >= 0)
    Handle = Arguments[Way.HandleArgNo];
  if (LaterCalls) {
    const PlannedCall &Later = Way.Later[Given.Later];
    std::string Text = call(*Later.Callee, arguments(Later, /*IsLater=*/true));
    Statements.append(LaterCalls, Text);
  }
  return std::move(Statements);
}

std::string explore::spellCalls(const Entry &Way, const Sample &Given,
                                const RunResult &Result) {
  return join(
      CallWriter(Way, Given, /*IsProgram=*/false).calls(Result.LaterCalls),
      "; ");
}

static std::string typeName(const Type &T) {
  if (T.isIntegerTy())
    return T.isIntegerTy(1) ? "_Bool"
                            : formatv("int{0}_t", T.getIntegerBitWidth()).str();
  return T.isPointerTy()  ? "void *"
         : T.isFloatTy()  ? "float"
         : T.isDoubleTy() ? "double"
                          : "void";
}

/// The functions are declared by their symbols, so that no header is needed and
/// those of C++ can be called too.
std::string explore::writeCaller(const Entry &Way, const Sample &Given,
                                 const RunResult &Result) {
  CallWriter Writer(Way, Given, /*IsProgram=*/true);
  SmallVector<std::string> Statements = Writer.calls(Result.LaterCalls);
  std::string Text = "#include <fcntl.h>\n#include <stdint.h>\n#include "
                     "<stdio.h>\n#include <stdlib.h>\n\n";
  if (Way.First.has(Passed::CxxStream))
    Text += "void openStream(void *, const char *, int) __asm__(\n"
            "  "
            "\"_ZNSt14basic_ifstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_"
            "Openmode\");\n";
  for (auto [Number, F] : enumerate(Writer.Named)) {
    auto Parameters = map_range(
        F->args(), [](const Argument &A) { return typeName(*A.getType()); });
    Text += formatv("{0} function{1}({2}) __asm__({3});\n",
                    typeName(*F->getReturnType()), Number,
                    F->arg_empty() ? "void" : join(to_vector(Parameters), ", "),
                    literal(F->getName()));
  }
  return Text + "\nint main(void) {\n  " + join(Statements, ";\n  ") + ";\n}\n";
}
