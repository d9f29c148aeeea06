//===- Information.cpp - What the command tells without scanning ----------===//

#include "Information.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Report.h"
#include "refute/Report/Settings.h"
#include "refute/Store/SymbolIndex.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace refute;

static constexpr size_t LineWidth = 80;

static void printParagraph(raw_ostream &OS, StringRef Text, unsigned Indent) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  size_t Column = 0;
  for (StringRef Word : Words) {
    if (Column && Column + 1 + Word.size() > LineWidth) {
      OS << '\n';
      Column = 0;
    }
    unsigned Gap = Column ? 1 : Indent;
    OS.indent(Gap) << Word;
    Column += Gap + Word.size();
  }
  OS << '\n';
}

void refute::printHelp(raw_ostream &OS) {
  OS << diag::Usage;
  for (ArrayRef<OptionInfo> Table : {allOptions(), commandOptions()}) {
    OS << '\n';
    for (const OptionInfo &Option : Table) {
      OS << "  --" << Option.Name << (Option.Value.empty() ? "" : "=")
         << Option.Value << '\n';
      printParagraph(OS, withoutLinks(Option.Help), 6);
    }
  }
}

static StringRef defaultOf(const CheckInfo &C) {
  return C.Enabled ? "on" : "off";
}

void refute::printChecks(raw_ostream &OS) {
  for (const CheckInfo &C : allChecks())
    OS << formatv("{0,-15} {1,-4} {2}\n", C.Name, defaultOf(C), C.Summary);
}

void refute::explainCheck(raw_ostream &OS, Check Which) {
  const CheckInfo &C = info(Which);
  printParagraph(
      OS,
      message(diag::CheckExplained, C.Name, C.Summary, defaultOf(C), C.Follows),
      0);
  for (StringRef Paragraph : split(C.Explanation, "\n\n")) {
    OS << '\n';
    printParagraph(OS, withoutLinks(Paragraph), 0);
  }
  OS << message(diag::RuleHelp, "", "", C.Example, "", C.Fix).substr(1) << '\n';
}

Error refute::printFlags(raw_ostream &OS, const CommandLine &Line) {
  std::string Settings = findSettings(".");
  Expected<std::vector<std::string>> Flags =
      pluginFlags(Line.installed("lib/refute.so"), Line.Options, Settings);
  if (!Flags)
    return Flags.takeError();
  Flags->push_back("-imacros" + Line.installed("include/refute/cache.h"));

  std::string Folder = cantFail(parseOptions(Line.Options, Settings)).Summaries;
  if (!Folder.empty()) {
    // A compiler cache sees the store change through this header, which has to
    // be there even for a build that comes before the first scan.
    SummaryStore Store(canonicalPath(Folder));
    if (!sys::fs::exists(Store.stampPath())) {
      if (Error Cause = Store.create())
        return Cause;
      if (Error Cause = Store.writeIndex(SymbolIndex::Builder().encoded()))
        return Cause;
    }
    Flags->push_back("-include" + Store.stampPath());
  }
  OS << join(map_range(*Flags, shellWord), " ") << '\n';
  return Error::success();
}
