//===- RandomTerms.cpp - Terms for property tests -------------------------===//

#include "RandomTerms.h"

using namespace llvm;
using namespace refute;

RandomTerms::RandomTerms(unsigned Seed, unsigned Width, unsigned NumVariables)
    : Random(Seed), MainWidth(Width) {
  for (unsigned I = 0; I != NumVariables; ++I) {
    Term Variable =
        below(4) ? Arena.variable(Width) : Arena.variable(range(Width));
    Variables.push_back(Variable);
    Planted.set(Variable, nearestMember(Variable->domain(), value(Width)));
  }
}

APInt RandomTerms::value(unsigned Width) {
  APInt Bits(Width, 0);
  if (below(3) == 0)
    for (unsigned I = 0; I != Width; ++I)
      Bits.setBitVal(I, below(2));
  else if (below(2))
    Bits.setBit(below(2) ? Width - 1 : below(Width));
  return Bits + APInt(64, below(2) ? below(9) : 4).zextOrTrunc(Width) - 4;
}

ConstantRange RandomTerms::range(unsigned Width) {
  APInt Lower = value(Width);
  return ConstantRange::getNonEmpty(Lower, value(Width));
}

Sample RandomTerms::resize(const Sample &A, unsigned Width) {
  unsigned From = A.T->width();
  if (Width < From) {
    unsigned LowBit = below(2) ? 0 : below(From - Width + 1);
    return {Arena.extract(A.T, LowBit, Width),
            A.Value.extractBits(Width, LowBit)};
  }
  Op O = oneOf(Op::ZExt, Op::SExt);
  return {Arena.convert(O, A.T, Width), foldUnary(O, A.Value, Width)};
}

Sample RandomTerms::leaf(unsigned Width) {
  if (below(3) == 0) {
    APInt Value = value(Width);
    return {Arena.constant(Value), Value};
  }
  if (!Earlier.empty() && below(2))
    if (const Sample &Old = Earlier[below(Earlier.size())];
        Old.T->width() == Width || below(4) == 0)
      return resize(Old, Width);
  Term Variable = Variables[below(Variables.size())];
  return resize({Variable, Planted.get(Variable)}, Width);
}

Sample RandomTerms::binary(Op O, unsigned WidthA, unsigned WidthB,
                           unsigned Depth) {
  Sample A = term(WidthA, Depth), B = term(WidthB, Depth);
  return {Arena.binary(O, A.T, B.T), foldBinary(O, A.Value, B.Value)};
}

Sample RandomTerms::lookup(unsigned Width, unsigned Depth) {
  LookupTable &Table =
      Tables.emplace_back(LookupTable{{}, ConstantRange::getEmpty(Width)});
  for (unsigned Size = 1 + below(10); Size--;)
    Table.Range =
        Table.Range.unionWith(Table.Entries.emplace_back(value(Width)));
  Sample Index = term(MainWidth, Depth);
  return {Arena.lookup(Table, Index.T), foldLookup(Table, Index.Value)};
}

Sample RandomTerms::operation(unsigned Width, unsigned Depth) {
  unsigned OtherWidth =
      below(IsLinear ? 12 : 2) ? MainWidth : 1 + below(2 * MainWidth);
  if (Width == 1 && below(12) == 0) {
    unsigned FloatWidth = below(2) ? 16 : 32;
    return binary(oneOf(Op::FEq, Op::FLt), FloatWidth, FloatWidth, Depth);
  }
  if (Width == 1 && below(8))
    return below(3)
               ? binary(oneOf(Op::Eq, below(4) ? Op::Slt : Op::MulOverflows),
                        OtherWidth, OtherWidth, Depth)
               : binary(oneOf(Op::And, Op::Or), 1, 1, Depth + 1);
  if (IsLinear && below(4))
    return binary(oneOf(Op::Add, Op::Sub), Width, Width, Depth / 2);
  switch (below(12)) {
  case 0: {
    Op O = below(2) ? Op::Not : oneOf(Op::Not, Op::TrailingZeros);
    Sample A = term(Width, Depth);
    return {Arena.unary(O, A.T), foldUnary(O, A.Value, Width)};
  }
  case 1:
  case 2: {
    Sample If = term(1, Depth + 1), A = term(Width, Depth),
           B = term(Width, Depth);
    return {Arena.ite(If.T, A.T, B.T), If.Value.isOne() ? A.Value : B.Value};
  }
  case 3:
    return resize(term(OtherWidth, Depth), Width);
  case 4: {
    unsigned Low = below(Width);
    return Low ? binary(Op::Concat, Width - Low, Low, Depth)
               : lookup(Width, Depth);
  }
  case 5:
  case 6:
    return binary(oneOf(Op::Add, Op::Sub), Width, Width, Depth);
  default:
    return binary(oneOf(Op::And, Op::Offset), Width, Width, Depth);
  }
}

Sample RandomTerms::term(unsigned Width, unsigned Depth) {
  if (!Depth || below(4) == 0)
    return leaf(Width);
  Sample Result = operation(Width, Depth - 1);
  if (Width == 1 && below(3) == 0)
    Result = {Arena.makeNot(Result.T), ~Result.Value};
  return Earlier.emplace_back(Result);
}

SmallVector<Term> RandomTerms::conjuncts(bool Satisfied) {
  SmallVector<Term> Result;
  for (unsigned Count = 1 + below(IsLinear ? 10 : 6); Result.size() != Count;) {
    Sample S = term(1, 1 + below(3));
    if (!S.T->isConstant() || below(50) == 0)
      Result.push_back(Satisfied && S.Value.isZero() ? Arena.makeNot(S.T)
                                                     : S.T);
  }
  return Result;
}

std::string refute::describe(ArrayRef<Term> Terms) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (Term T : Terms) {
    printTerm(OS, T);
    OS << '\n';
  }
  return Text;
}
