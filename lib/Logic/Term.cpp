//===- Term.cpp - Prints terms --------------------------------------------===//

#include "refute/Logic/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace refute;

/// A name is written as a call, and anything else as an operator.
static StringRef spelling(Op O) {
  switch (O) {
  case Op::Constant:
  case Op::Variable:
  case Op::Not:
  case Op::Ite:
    break;
  case Op::Popcount:
    return "popcount";
  case Op::LeadingZeros:
    return "clz";
  case Op::TrailingZeros:
    return "ctz";
  case Op::And:
    return "&";
  case Op::Or:
    return "|";
  case Op::Xor:
    return "^";
  case Op::Add:
  case Op::Offset:
    return "+";
  case Op::Sub:
    return "-";
  case Op::Mul:
    return "*";
  case Op::UDiv:
    return "/u";
  case Op::SDiv:
    return "/";
  case Op::URem:
    return "%u";
  case Op::SRem:
    return "%";
  case Op::Shl:
    return "<<";
  case Op::LShr:
    return ">>u";
  case Op::AShr:
    return ">>";
  case Op::Eq:
    return "==";
  case Op::Ult:
    return "<u";
  case Op::Slt:
    return "<";
  case Op::AddOverflows:
    return "add_overflows";
  case Op::SubOverflows:
    return "sub_overflows";
  case Op::MulOverflows:
    return "mul_overflows";
  case Op::ZExt:
    return "zext";
  case Op::SExt:
    return "sext";
  case Op::Extract:
    return "extract";
  case Op::Concat:
    return "concat";
  case Op::Lookup:
    return "lookup";
  case Op::FAdd:
    return "+f";
  case Op::FSub:
    return "-f";
  case Op::FMul:
    return "*f";
  case Op::FDiv:
    return "/f";
  case Op::FEq:
    return "==f";
  case Op::FLt:
    return "<f";
  case Op::FConvert:
    return "fconvert";
  case Op::SIToFP:
    return "sitofp";
  case Op::UIToFP:
    return "uitofp";
  case Op::FPToSI:
    return "fptosi";
  case Op::FPToUI:
    return "fptoui";
  }
  return "?";
}

/// The operator that is the opposite of \p O, if there is one.
static StringRef oppositeSpelling(Op O) {
  return O == Op::Eq ? "!=" : O == Op::Ult ? ">=u" : O == Op::Slt ? ">=" : "";
}

namespace {

class Printer {
public:
  Printer(raw_ostream &OS, function_ref<void(Term)> Name)
      : OS(OS), Name(Name) {}

  void print(Term T, bool Nested) {
    if (T->isConstant())
      return printConstant(T);
    if (T->isVariable()) {
      if (Name)
        return Name(T);
      OS << 'v' << T->index();
      return;
    }
    if (OperationsLeft == 0) {
      OS << "...";
      return;
    }
    --OperationsLeft;
    if (T->op() == Op::Not)
      return printNot(T->operand(0), Nested);
    StringRef Symbol = spelling(T->op());
    if (Symbol.front() >= 'a' && Symbol.front() <= 'z')
      return printCall(T, Symbol);
    if (T->width() == 1 && (T->op() == Op::And || T->op() == Op::Or))
      Symbol = T->op() == Op::And ? "&&" : "||";
    printInfix(T, Symbol, Nested);
  }

private:
  void printConstant(Term T) {
    if (T->width() == 1)
      OS << (T->isTrue() ? "true" : "false");
    else
      T->value().print(OS, /*isSigned=*/true);
  }

  void printNot(Term Operand, bool Nested) {
    if (StringRef Symbol = oppositeSpelling(Operand->op()); !Symbol.empty())
      return printInfix(Operand, Symbol, Nested);
    OS << (Operand->width() == 1 ? '!' : '~');
    print(Operand, true);
  }

  void printCall(Term T, StringRef Function) {
    OS << Function << '(';
    interleaveComma(T->operands(), OS,
                    [&](Term Operand) { print(Operand, false); });
    if (T->op() == Op::Extract)
      OS << ", " << T->lowBit() << ", " << T->width();
    OS << ')';
  }

  void printInfix(Term T, StringRef Symbol, bool Nested) {
    OS << (Nested ? "(" : "");
    print(T->operand(0), true);
    OS << ' ' << Symbol << ' ';
    print(T->operand(1), true);
    if (T->op() == Op::Ite) {
      OS << " : ";
      print(T->operand(2), true);
    }
    OS << (Nested ? ")" : "");
  }

  raw_ostream &OS;
  function_ref<void(Term)> Name;
  /// Bounds the output, and the depth of the recursion.
  unsigned OperationsLeft = 48;
};

} // namespace

void refute::printTerm(raw_ostream &OS, Term T, function_ref<void(Term)> Name) {
  Printer(OS, Name).print(T, false);
}
