//===- Z3Encoder.h - A query in Z3's terms ----------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_Z3ENCODER_H
#define REFUTE_LIB_SOLVER_Z3ENCODER_H

#include "Query.h"
#include <z3.h>

namespace refute {

/// Holds a reference to an object of Z3.
template <typename Handle, void (*Retain)(Z3_context, Handle),
          void (*Release)(Z3_context, Handle)>
class Z3Reference {
public:
  Z3Reference(Z3_context Context, Handle Object)
      : Context(Context), Object(Object) {
    Retain(Context, Object);
  }
  Z3Reference(const Z3Reference &) = delete;
  Z3Reference &operator=(const Z3Reference &) = delete;
  ~Z3Reference() { Release(Context, Object); }

  operator Handle() const { return Object; }

private:
  Z3_context Context;
  Handle Object;
};

/// Translates a query. What Z3 cannot express cheaply (large tables, x87's
/// numbers, the bits of a NaN) is left free, so every model of the query is one
/// of the translation, but not the other way round.
class Z3Encoder {
public:
  Z3Encoder(Z3_context C, const Query &Q);

  llvm::ArrayRef<Z3_ast> assertions() const { return Assertions; }
  bool usesFloats() const { return UsesFloats; }
  /// The value of \p N as a bit-vector.
  Z3_ast bits(Node N);

private:
  Z3_ast encode(Node N);
  Z3_ast encodeLogic(Node N);
  Z3_ast encodeBits(Node N);
  Z3_ast encodeFloat(Node N);
  Z3_ast overflows(Op O, Z3_ast A, Z3_ast B, unsigned Width);
  Z3_ast countBits(Op O, Z3_ast A, unsigned Width);
  Z3_ast lookup(const LookupTable &Table, Z3_ast Index, unsigned IndexWidth);
  Z3_ast toInteger(Term T, Z3_ast Number);

  /// The value of \p N, of width 1, as a Boolean.
  Z3_ast truth(Node N);
  /// The value of \p N as a floating number.
  Z3_ast number(Node N);
  Z3_ast constant(const llvm::APInt &Value);
  Z3_ast unknown(const llvm::ConstantRange &Range);
  Z3_ast bit(Z3_ast A, unsigned Position);
  Z3_sort bitsSort(unsigned Width);
  Z3_sort floatSort(unsigned Width);

  /// Calls a function of Z3 that makes a term, and keeps that alive. No call
  /// has two arguments that make terms, as their order would be unspecified.
  template <typename Function, typename... Arguments>
  Z3_ast make(Function Make, Arguments... Values) {
    Z3_ast Result = Make(C, Values...);
    Z3_ast_vector_push(C, Alive, Result);
    return Result;
  }

  /// A node has the form that is natural for its operation; the others are
  /// added on demand.
  struct Forms {
    Z3_ast Truth = nullptr, Bits = nullptr, Number = nullptr;
  };

  Z3_context C;
  const Query &Q;
  Z3Reference<Z3_ast_vector, Z3_ast_vector_inc_ref, Z3_ast_vector_dec_ref>
      Alive;
  std::vector<Forms> Encoded;
  llvm::SmallVector<Z3_ast> Assertions;
  unsigned NumUnknowns = 0;
  bool UsesFloats = false;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_Z3ENCODER_H
