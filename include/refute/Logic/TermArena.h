//===- TermArena.h - Builds and simplifies terms ----------------*- C++ -*-===//

#ifndef REFUTE_LOGIC_TERMARENA_H
#define REFUTE_LOGIC_TERMARENA_H

#include "refute/Logic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"
#include <memory>

namespace refute {

/// Owns terms. Each is simplified as it is built, in constant time, and the
/// result depends only on the order of the calls. An arena is cheap to create.
class TermArena {
public:
  TermArena();
  ~TermArena();
  TermArena(const TermArena &) = delete;
  TermArena &operator=(const TermArena &) = delete;

  Term constant(const llvm::APInt &Value);
  /// \p Value is sign-extended or truncated to \p Width.
  Term constant(unsigned Width, int64_t Value);
  Term truth(bool Value);

  /// A new variable. An empty \p Domain is not allowed.
  Term variable(unsigned Width, uint16_t Traits = 0, unsigned Birth = 0);
  Term variable(const llvm::ConstantRange &Domain, uint16_t Traits = 0,
                unsigned Birth = 0);

  /// Not, Popcount, LeadingZeros or TrailingZeros.
  Term unary(Op O, Term A);
  /// Any operation on two operands.
  Term binary(Op O, Term A, Term B);
  /// ZExt, SExt, or a conversion from or to a floating value.
  Term convert(Op O, Term A, unsigned Width);
  Term ite(Term Condition, Term Then, Term Else);
  Term extract(Term A, unsigned LowBit, unsigned Width);
  /// \p Table must outlive the arena.
  Term lookup(const LookupTable &Table, Term Index);

  /// Any integer or floating comparison of LLVM.
  Term compare(llvm::CmpInst::Predicate P, Term A, Term B);
  /// Extends or truncates.
  Term resize(Term A, unsigned Width, bool Signed);

  Term makeNot(Term A) { return unary(Op::Not, A); }
  Term makeAnd(Term A, Term B) { return binary(Op::And, A, B); }
  Term makeOr(Term A, Term B) { return binary(Op::Or, A, B); }
  Term implies(Term A, Term B) { return makeOr(makeNot(A), B); }
  Term equal(Term A, Term B) { return binary(Op::Eq, A, B); }
  Term isZero(Term A) { return equal(A, constant(A->width(), 0)); }
  Term add(Term A, Term B) { return binary(Op::Add, A, B); }
  Term sub(Term A, Term B) { return binary(Op::Sub, A, B); }

  /// The operation of \p Like, which may be of another arena and is no
  /// variable, on new operands.
  Term rebuild(Term Like, llvm::ArrayRef<Term> Operands);

  /// Values that \p T, of this arena, can take whatever its variables are.
  /// Computed once per term.
  llvm::ConstantRange range(Term T);
  /// How many low bits of \p T are known to be zero. Takes constant time.
  unsigned knownTrailingZeros(Term T) { return T->LowZeros; }

  /// The number of terms so far.
  unsigned size() const;

private:
  struct Storage;
  std::unique_ptr<Storage> Terms;
};

} // namespace refute

#endif
