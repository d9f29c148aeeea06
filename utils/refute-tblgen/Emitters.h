//===- Emitters.h - The backends of refute-tblgen ---------------*- C++ -*-===//

#ifndef REFUTE_UTILS_TBLGEN_EMITTERS_H
#define REFUTE_UTILS_TBLGEN_EMITTERS_H

#include "llvm/TableGen/Record.h"
#include <vector>

namespace refute {

/// The records derived from \p Class, in the order in which they are written.
std::vector<const llvm::Record *> recordsOf(const llvm::RecordKeeper &Records,
                                            llvm::StringRef Class);

/// Writes, for each `Table` record, one macro call per record of its class.
void emitTables(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

/// Writes the Markdown that each `Page` record describes.
void emitPage(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

} // namespace refute

#endif
