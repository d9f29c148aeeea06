//===- TermArena.cpp - Builds and simplifies terms ------------------------===//

#include "refute/Logic/TermArena.h"
#include "Simplifier.h"
#include "refute/Logic/Fold.h"
#include "refute/Logic/Ranges.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

struct TermArena::Storage {
  TermTable Table;
  /// By id. Sized on demand, as many arenas are never asked for a range.
  std::vector<const ConstantRange *> Ranges;
  SpecificBumpPtrAllocator<ConstantRange> RangeMemory;
};

TermArena::TermArena() : Terms(std::make_unique<Storage>()) {}
TermArena::~TermArena() = default;

unsigned TermArena::size() const { return Terms->Table.size(); }

Term TermArena::constant(const APInt &Value) {
  return Terms->Table.constant(Value);
}

Term TermArena::constant(unsigned Width, int64_t Value) {
  return constant(
      APInt(Width, Value, /*isSigned=*/true, /*implicitTrunc=*/true));
}

Term TermArena::truth(bool Value) { return Terms->Table.truth(Value); }

Term TermArena::variable(unsigned Width, uint16_t Traits, unsigned Birth) {
  return variable(ConstantRange::getFull(Width), Traits, Birth);
}

Term TermArena::variable(const ConstantRange &Domain, uint16_t Traits,
                         unsigned Birth) {
  return Terms->Table.variable(Domain, Traits, Birth);
}

Term TermArena::unary(Op O, Term A) {
  return Simplifier(Terms->Table).unary(O, A);
}

Term TermArena::binary(Op O, Term A, Term B) {
  return Simplifier(Terms->Table).binary(O, A, B);
}

Term TermArena::convert(Op O, Term A, unsigned Width) {
  return Simplifier(Terms->Table).convert(O, A, Width);
}

Term TermArena::ite(Term Condition, Term Then, Term Else) {
  return Simplifier(Terms->Table).ite(Condition, Then, Else);
}

Term TermArena::extract(Term A, unsigned LowBit, unsigned Width) {
  return Simplifier(Terms->Table).extract(A, LowBit, Width);
}

Term TermArena::lookup(const LookupTable &Table, Term Index) {
  if (Index->isConstant())
    return constant(foldLookup(Table, Index->value()));
  return Terms->Table.operation(Op::Lookup, Table.Range.getBitWidth(), Index, 0,
                                &Table);
}

Term TermArena::compare(CmpInst::Predicate P, Term A, Term B) {
  auto Either = [&](Op O, Term X, Term Y, Term Other) {
    return makeOr(binary(O, X, Y), Other);
  };
  switch (P) {
  case CmpInst::ICMP_EQ:
    return equal(A, B);
  case CmpInst::ICMP_ULT:
    return binary(Op::Ult, A, B);
  case CmpInst::ICMP_UGT:
    return binary(Op::Ult, B, A);
  case CmpInst::ICMP_SLT:
    return binary(Op::Slt, A, B);
  case CmpInst::ICMP_SGT:
    return binary(Op::Slt, B, A);
  case CmpInst::FCMP_FALSE:
    return truth(false);
  case CmpInst::FCMP_OEQ:
    return binary(Op::FEq, A, B);
  case CmpInst::FCMP_OLT:
    return binary(Op::FLt, A, B);
  case CmpInst::FCMP_OGT:
    return binary(Op::FLt, B, A);
  case CmpInst::FCMP_OLE:
    return Either(Op::FLt, A, B, binary(Op::FEq, A, B));
  case CmpInst::FCMP_OGE:
    return Either(Op::FLt, B, A, binary(Op::FEq, A, B));
  case CmpInst::FCMP_ONE:
    return Either(Op::FLt, A, B, binary(Op::FLt, B, A));
  case CmpInst::FCMP_ORD: {
    Term IsNumber = binary(Op::FEq, A, A);
    return makeAnd(IsNumber, binary(Op::FEq, B, B));
  }
  default:
    return makeNot(compare(CmpInst::getInversePredicate(P), A, B));
  }
}

Term TermArena::resize(Term A, unsigned Width, bool Signed) {
  return Width < A->width() ? extract(A, 0, Width)
                            : convert(Signed ? Op::SExt : Op::ZExt, A, Width);
}

Term TermArena::rebuild(Term Like, ArrayRef<Term> Operands) {
  assert(!Like->isVariable() && Operands.size() == Like->operands().size() &&
         "wrong number of operands");
  Op O = Like->op();
  switch (O) {
  case Op::Constant:
    return constant(Like->value());
  case Op::Not:
  case Op::Popcount:
  case Op::LeadingZeros:
  case Op::TrailingZeros:
    return unary(O, Operands[0]);
  case Op::Ite:
    return ite(Operands[0], Operands[1], Operands[2]);
  case Op::Extract:
    return extract(Operands[0], Like->lowBit(), Like->width());
  case Op::Lookup:
    return lookup(Like->table(), Operands[0]);
  default:
    return Operands.size() == 2 ? binary(O, Operands[0], Operands[1])
                                : convert(O, Operands[0], Like->width());
  }
}

ConstantRange TermArena::range(Term T) {
  if (T->isConstant())
    return T->value();
  if (T->isVariable())
    return T->domain();
  auto &Ranges = Terms->Ranges;
  if (Ranges.size() <= T->id())
    Ranges.resize(size());
  auto Known = [&](Term Sub) -> const ConstantRange & {
    return *Ranges[Sub->id()];
  };
  walkPostOrder(
      T, [&](Term Sub) { return !Ranges[Sub->id()]; },
      [&](Term Sub) {
        Ranges[Sub->id()] =
            Sub->isVariable()
                ? &Sub->domain()
                : new (Terms->RangeMemory.Allocate())
                      ConstantRange(rangeFromSubterms(Sub, Known));
      });
  return Known(T);
}
