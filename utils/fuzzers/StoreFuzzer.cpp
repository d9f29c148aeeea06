//===- StoreFuzzer.cpp - Fuzzes the readers of the store ------------------===//
//
// The input takes the place of each part of a store, behind a valid checksum.
// Bitcode is left out: only the checksum stands between it and LLVM's reader.
//
//===----------------------------------------------------------------------===//

#include "refute/Store/StoreResolver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace refute;

namespace {
struct TemporaryFolder {
  TemporaryFolder() {
    cantFail(errorCodeToError(sys::fs::createUniqueDirectory("refute", Path)));
  }
  ~TemporaryFolder() { sys::fs::remove_directories(Path); }

  SmallString<128> Path;
};
} // namespace

static void askEverything(Host &Facts) {
  static LLVMContext Context;
  SMDiagnostic Problem;
  static std::unique_ptr<Module> M = parseAssemblyString(
      "@v = global i8 0  define void @f() { call void @f()  ret void }",
      Problem, Context);
  const Function &F = *M->getFunction("f");
  Facts.function(F);
  Facts.variable(*M->getNamedGlobal("v"));
  Facts.assertion(cast<CallBase>(F.front().front()));
  for (const Instruction &I : instructions(F)) {
    Facts.site(I, Check::Bounds);
    Facts.condition(I, 0);
  }
}

static void link(const SummaryStore &Store, StringRef IndexBytes) {
  std::optional<SymbolIndex> Index = SymbolIndex::over(IndexBytes);
  if (!Index)
    return;
  Linker Links(Store, *Index, /*Sources=*/nullptr);
  Links.linkAll();
  for (Query::TopicType Topic :
       {Query::Effects, Query::Definition, Query::Use, Query::Constructors})
    Links.answer({{}, /*Name=*/0, Topic});
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes = toStringRef(ArrayRef(Data, Size));
  if (std::optional<ScanRecord> Record = ScanRecord::decoded(Bytes))
    if (!ScanRecord::decoded(Record->encoded()))
      report_fatal_error("what was written cannot be read");
  if (std::unique_ptr<Host> Facts = createStoredHost(Bytes))
    askEverything(*Facts);

  static TemporaryFolder Folder;
  SummaryStore Store(Folder.Path);
  cantFail(Store.create());
  Unit Parts;
  std::tie(Parts.Functions, Parts.Exports) = Bytes.split('\n');
  cantFail(Store.writeUnit(0, encode(Parts)));
  SymbolIndex::Builder Index;
  Index.add(0, *Store.readUnit(0));
  link(Store, Index.encoded());
  link(Store, Bytes);
  return 0;
}
