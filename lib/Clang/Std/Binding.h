//===- Binding.h - Passes a call on to a model ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_BINDING_H
#define REFUTE_LIB_CLANG_STD_BINDING_H

#include "ModelSource.h"

namespace refute {

/// The class whose model may stand in for \p F; null if there is none. Besides
/// members, those are operators whose first operand is a container or an
/// iterator with a model, the sums of strings, and what reads one from a
/// stream.
const clang::CXXRecordDecl *modelledClassOf(const clang::FunctionDecl &F,
                                            CxxClasses &Classes);

/// A function with the symbol \p Symbol that takes what \p Real does, `this`
/// first, and calls the model. Null if that has no such member.
///
/// The member of the model has the name of \p Real, with these exceptions:
/// `construct`, `destroy`, `assignRange` for the assignment of a list in
/// braces, and `make_NAME` for a function that returns a string, on which it is
/// called.
///
/// It gets an iterator as a pointer or a `Link *`, a list in braces as its two
/// ends, and no empty allocator or comparator. No other conversion takes place.
/// For a reference it may return a pointer, or nothing if that is `*this`.
clang::FunctionDecl *bindToModel(clang::Sema &Actions, ModelSource &Models,
                                 CxxClasses &Classes,
                                 const clang::FunctionDecl &Real,
                                 llvm::StringRef Symbol);

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_BINDING_H
