//===- CompilerCommand.cpp - A command of the build -----------------------===//

#include "CompilerCommand.h"
#include "refute/Report/Files.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace refute;
using namespace clang::options;

bool CompilerArgument::isOneOf(ArrayRef<ID> Kinds) const {
  return any_of(Kinds, [&](ID Kind) { return Option.matches(Kind); });
}

bool refute::isNamedLikeCompiler(StringRef Path) {
  static const Regex Name(R"((^|-)(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|cl))"
                          R"((-?[0-9][0-9.]*)?(-posix|-win32)?(\.exe)?$)");
  return Name.match(sys::path::filename(Path));
}

static opt::InputArgList readArguments(ArrayRef<const char *> Words,
                                       bool IsCl) {
  unsigned MissingAt = 0, MissingCount = 0;
  return clang::getDriverOptTable().ParseArgs(
      Words, MissingAt, MissingCount,
      opt::Visibility(IsCl ? CLOption : ClangOption));
}

/// Launchers have any name, and some have options. So the compiler is the first
/// word that is named like one and is no option's value, or else the last
/// program before the options.
static size_t positionOfCompiler(ArrayRef<const char *> Words, StringRef File) {
  size_t Last = 0;
  for (const opt::Arg *A : readArguments(Words, /*IsCl=*/false)) {
    StringRef Word = Words[A->getIndex()];
    if (Word == File || isResponseFile(Word))
      break;
    if (!A->getOption().matches(OPT_INPUT))
      continue;
    if (isNamedLikeCompiler(Word))
      return A->getIndex();
    using namespace clang::driver::types;
    if (A->getIndex() == Last + 1 &&
        lookupTypeForExtension(sys::path::extension(Word).substr(1)) ==
            TY_INVALID)
      ++Last;
  }
  return Last;
}

CompilerCommand CompilerCommand::parse(ArrayRef<std::string> Given,
                                       StringRef Directory, StringRef File) {
  CompilerCommand Command;
  Command.Directory = canonicalPath(Directory);
  SmallVector<const char *> Words;
  for (const std::string &Word : Given)
    Words.push_back(Word.c_str());
  size_t Position = positionOfCompiler(Words, File);
  Command.Compiler = Given[Position];
  // To `cl`, an absolute path may look like an option.
  Words.erase(Words.begin(), Words.begin() + Position + 1);
  erase_if(Words, [&](StringRef Word) { return Word == File; });

  const char *Mode = clang::driver::ToolChain::getTargetAndModeFromProgramName(
                         Command.Compiler)
                         .DriverMode;
  if (Mode && isNamedLikeCompiler(Command.Compiler))
    Words.insert(Words.begin(), Mode);
  for (StringRef Word : Words)
    if (Word.consume_front("--driver-mode="))
      Command.IsCl = Word == "cl";

  BumpPtrAllocator Memory;
  consumeError(cl::ExpansionContext(Memory, Command.IsCl
                                                ? cl::TokenizeWindowsCommandLine
                                                : cl::TokenizeGNUCommandLine)
                   .setCurrentDir(Command.Directory)
                   .expandResponseFiles(Words));
  opt::InputArgList Read = readArguments(Words, Command.IsCl);
  size_t End = Words.size();
  for (const opt::Arg *A : reverse(Read)) {
    Command.Arguments.push_back(
        {A->getOption(),
         {Words.begin() + A->getIndex(), Words.begin() + End},
         A->getNumValues() ? A->getValue() : ""});
    End = A->getIndex();
  }
  std::ranges::reverse(Command.Arguments);
  return Command;
}

const CompilerArgument *CompilerCommand::find(ID Kind) const {
  for (const CompilerArgument &A : reverse(Arguments))
    if (A.isOneOf(Kind))
      return &A;
  return nullptr;
}

StringRef CompilerCommand::valueOf(ID Kind) const {
  const CompilerArgument *Last = find(Kind);
  return Last ? StringRef(Last->Value) : "";
}

std::string CompilerCommand::output() const {
  StringRef Named = valueOf(IsCl ? OPT__SLASH_Fo : OPT_o);
  return Named.empty() ? "" : absolute(Named);
}

std::string CompilerCommand::absolute(StringRef Path) const {
  SmallString<128> Full = Path;
  sys::path::make_absolute(Directory, Full);
  sys::path::remove_dots(Full);
  return std::string(Full);
}
