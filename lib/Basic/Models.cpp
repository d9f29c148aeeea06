//===- Models.cpp - What library functions do -----------------------------===//

#include "refute/Basic/Models.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <array>
#include <string_view>

using namespace refute;

namespace {
struct Row {
  std::string_view Name;
  LibraryModel Model;
};
} // namespace

/// Sorted by the compiler, so that loading the plugin builds no index.
static constexpr auto Rows = [] {
  auto Table = std::to_array<Row>({
#define REFUTE_MODEL(Id, Kind, Name, ...)                                      \
  {Name, {ModelKind::Kind, __VA_ARGS__}},
#include "refute/Basic/Models.inc"
  });
  std::sort(Table.begin(), Table.end(),
            [](const Row &A, const Row &B) { return A.Name < B.Name; });
  return Table;
}();

const LibraryModel *ModelTable::builtin(llvm::StringRef Name) {
  std::string_view Key = Name;
  const auto *Found =
      llvm::partition_point(Rows, [&](const Row &R) { return R.Name < Key; });
  return Found != Rows.end() && Found->Name == Key ? &Found->Model : nullptr;
}

const LibraryModel *ModelTable::added(llvm::StringRef Name) const {
  auto Found = Added.find(Name);
  return Found == Added.end() ? nullptr : &Found->second;
}
