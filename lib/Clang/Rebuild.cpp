//===- Rebuild.cpp - What it takes to change or rebuild a unit ------------===//

#include "Rebuild.h"
#include "Spans.h"
#include "Std/Classes.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace refute;

/// Where an `#include` can go in \p Text: after the directives that it starts
/// with, which may have to come first, and before the comment that follows.
static unsigned includeOffset(StringRef Text, const LangOptions &Language) {
  StringRef Preamble =
      Text.take_front(Lexer::ComputePreamble(Text, Language).Size);
  size_t LineEnd = Text.find('\n', Preamble.rtrim().size());
  if (LineEnd < Preamble.size() && !Preamble.rtrim().empty())
    return LineEnd + 1;
  return Preamble.size();
}

AssertPlace refute::assertPlaceAt(CompilerInstance &CI,
                                  const SourceSpan &BodyStart) {
  const SourceManager &SM = CI.getSourceManager();
  SourceLocation Start = decodeLocation(BodyStart.HostCaret);
  auto [File, Offset] = SM.getDecomposedLoc(Start);
  StringRef Text = SM.getBufferData(File);

  AssertPlace Place;
  StringRef Space = Text.drop_front(Offset).take_while(llvm::isSpace);
  StringRef Break =
      Text.take_front(Text.find('\n')).ends_with("\r") ? "\r\n" : "\n";
  if (Space.contains('\n'))
    Place.Indentation = (Break + Space.rsplit('\n').second).str();

  Preprocessor &PP = CI.getPreprocessor();
  if (!PP.getMacroDefinitionAtLoc(PP.getIdentifierInfo("assert"), Start))
    Place.Include = {
        spanOf(CI.getASTContext(),
               SM.getComposedLoc(File, includeOffset(Text, CI.getLangOpts()))),
        ("#include <assert.h>" + Break).str()};
  return Place;
}

/// The front end's flags that the driver takes too, with a separate value and
/// without one, and those whose value has to be passed through it.
static bool takesValue(StringRef Flag) {
  return llvm::is_contained({"-D", "-U", "-I", "-iquote", "-isystem",
                             "-idirafter", "-isysroot", "-include", "-imacros"},
                            Flag);
}

static bool standsAlone(StringRef Flag) {
  return Flag.starts_with("-std=") || Flag.starts_with("-fpack-struct=") ||
         llvm::is_contained({"-fno-signed-char", "-fshort-enums", "-fwrapv",
                             "-fno-rtti", "-fms-extensions", "-fgnu89-inline",
                             "-fcommon", "-fblocks", "-ffreestanding",
                             "-fno-builtin", "-pthread"},
                            Flag);
}

static bool isForFrontEnd(StringRef Flag) {
  return Flag == "-target-cpu" || Flag == "-target-feature";
}

/// Whether the driver searches \p Folder without being told to.
static bool isDefaultFolder(CompilerInstance &CI, StringRef Folder) {
  return Folder.starts_with(CI.getHeaderSearchOpts().ResourceDir + "/") ||
         Folder.starts_with("/usr/lib/gcc/") || Folder == "/usr/local/include";
}

std::optional<BuildFacts> refute::buildFactsOf(CompilerInstance &CI) {
  const FrontendInputFile &Input = CI.getFrontendOpts().Inputs.front();
  if (!Input.isFile() || Input.getFile() == "-")
    return std::nullopt;
  auto Absolute = [&](StringRef Name) {
    SmallString<128> Path = Name;
    CI.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path);
    return std::string(Path);
  };
  BuildFacts Facts{Absolute(Input.getFile()),
                   Absolute("."),
                   CI.getLangOpts().CPlusPlus != 0,
                   {}};

  if (CxxClasses(CI.getASTContext()).isLibCxx())
    Facts.Flags.emplace_back("-stdlib=libc++");
  std::vector<std::string> Words = CI.getInvocation().getCC1CommandLine();
  for (auto [Flag, Next] : llvm::zip(Words, llvm::drop_begin(Words))) {
    if (Flag == "-isystem" && isDefaultFolder(CI, Next))
      continue;
    if (takesValue(Flag))
      llvm::append_values(Facts.Flags, Flag, Next);
    else if (isForFrontEnd(Flag) && Next != "x86-64")
      llvm::append_values(Facts.Flags, "-Xclang", Flag, "-Xclang", Next);
    else if (standsAlone(Flag))
      Facts.Flags.push_back(Flag);
  }
  return Facts;
}
