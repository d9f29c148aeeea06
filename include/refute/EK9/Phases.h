//===- Phases.h - The phases of the EK9 front end ---------------*- C++ -*-===//
//
// Each phase records its errors in the file that has them, and needs the
// phases before it to have passed.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_EK9_PHASES_H
#define REFUTE_EK9_PHASES_H

#include "refute/EK9/SymbolTable.h"

namespace refute::ek9 {

/// How deep blocks, brackets and chains of operators may nest. The phases
/// recurse on the tree, so this bounds the stack that they need.
inline constexpr unsigned NestingLimit = 500;

/// Runs every phase below on the files of one program. Those that are still
/// valid afterwards can be lowered.
void runFrontEnd(std::deque<ParsedModule> &Modules);

/// PARSING. Stops at the first error.
void parse(ParsedModule &Module);

/// SYMBOL_DEFINITION, DUPLICATION_CHECK and REFERENCE_CHECKS.
void defineSymbols(ParsedModule &Module, SymbolTable &Symbols);

/// EXPLICIT_TYPE_SYMBOL_DEFINITION and TYPE_HIERARCHY_CHECKS: gives each
/// construct its parent, and each field, parameter and result its type.
void defineTypes(llvm::ArrayRef<ParsedModule *> Modules,
                 const SymbolTable &Symbols);

/// FULL_RESOLUTION: binds the names and types the expressions of every body.
void resolve(ParsedModule &Module, const SymbolTable &Symbols);

/// PRE_IR_CHECKS: variables and results are initialised before they are used.
void checkFlow(ParsedModule &Module);

/// Finds which variables may share an object, and what each routine changes.
void analyseSharing(llvm::ArrayRef<ParsedModule *> Modules);

} // namespace refute::ek9

#endif // REFUTE_EK9_PHASES_H
