//===- Literals.h - Recognises unquoted literals ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_EK9_LITERALS_H
#define REFUTE_LIB_EK9_LITERALS_H

#include "refute/EK9/Lexer.h"

namespace refute::ek9 {

/// The longest number, date, time, duration, measure, amount of money, version,
/// colour, path or URI that \p Text starts with. Its text is empty if there is
/// none.
Token matchLiteral(llvm::StringRef Text);

} // namespace refute::ek9

#endif // REFUTE_LIB_EK9_LITERALS_H
