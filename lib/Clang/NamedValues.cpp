//===- NamedValues.cpp - What an unchecked assert is about ----------------===//

#include "NamedValues.h"
#include "LateParser.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace refute;

/// How many of \p Tokens form a name such as `a`, `n::a`, `a.b` or `this->a`.
static size_t lengthOfName(ArrayRef<Token> Tokens) {
  size_t Length = Tokens.front().is(tok::coloncolon);
  if (!Tokens[Length].isOneOf(tok::identifier, tok::kw_this))
    return 0;
  // The last token is an `eof`.
  for (++Length;
       Tokens[Length].isOneOf(tok::period, tok::coloncolon) ||
       (Tokens[Length].is(tok::arrow) && Tokens[Length - 1].is(tok::kw_this));
       Length += 2)
    if (Tokens[Length + 1].isNot(tok::identifier))
      break;
  return Length;
}

/// Whether the name between \p Before and \p After is assigned, stepped, or has
/// its address taken.
static bool mayBeChanged(ArrayRef<Token> Before, const Token &After) {
  if (After.isOneOf(tok::arrow, tok::l_square))
    return false;
  if (After.isOneOf(tok::equal, tok::plusplus, tok::minusminus, tok::plusequal,
                    tok::minusequal, tok::starequal, tok::slashequal,
                    tok::percentequal, tok::ampequal, tok::pipeequal,
                    tok::caretequal, tok::lesslessequal,
                    tok::greatergreaterequal))
    return true;
  if (Before.empty() || Before.back().isNot(tok::amp))
    return !Before.empty() &&
           Before.back().isOneOf(tok::plusplus, tok::minusminus);
  // After an operand, `&` is a binary operator.
  Before = Before.drop_back();
  return Before.empty() ||
         !(Before.back().isLiteral() ||
           Before.back().isOneOf(tok::identifier, tok::r_paren, tok::r_square));
}

/// The object of \p E, if that names member functions, or else \p E.
static Expr *withoutMethod(Expr *E, ASTContext &Context) {
  if (auto *Member = dyn_cast<MemberExpr>(E);
      Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
    return Member->getBase()->IgnoreImpCasts();
  auto *Overloads = dyn_cast<UnresolvedMemberExpr>(E);
  if (!Overloads)
    return E;
  return Overloads->isImplicitAccess()
             ? CXXThisExpr::Create(Context, E->getExprLoc(),
                                   Overloads->getBaseType(), true)
             : Overloads->getBase();
}

/// Whether \p E is a variable, or a member of one or of `*this`.
static bool isVariable(const Expr *E) {
  while (const auto *Member = dyn_cast<MemberExpr>(E)) {
    E = Member->getBase()->IgnoreParenImpCasts();
    if (!isa<FieldDecl>(Member->getMemberDecl()) || Member->isArrow())
      return isa<FieldDecl>(Member->getMemberDecl()) && isa<CXXThisExpr>(E);
  }
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  if (!Name)
    return false;
  const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
  return Variable ? !Variable->isUsableInConstantExpressions(
                        Variable->getASTContext())
                  : isa<BindingDecl>(Name->getDecl());
}

static Expr *valueOf(Expr *E, ASTContext &Context) {
  if (isa<CXXThisExpr>(E))
    return E;
  QualType Type = E->getType();
  if (!isVariable(E) || !E->isLValue() || Type.isVolatileQualified())
    return nullptr;
  if (Type->isRecordType() || Type->isArrayType())
    return UnaryOperator::Create(Context, E, UO_AddrOf,
                                 Context.getPointerType(Type), VK_PRValue,
                                 OK_Ordinary, E->getExprLoc(), false, {});
  if (!Type->isRealType() && !Type->isEnumeralType() && !Type->isPointerType())
    return nullptr;
  return ImplicitCastExpr::Create(Context, Type.getUnqualifiedType(),
                                  CK_LValueToRValue, E, nullptr, VK_PRValue,
                                  {});
}

/// What \p Name stands for: several things if it is a pack of parameters.
static SmallVector<Expr *, 1> resolve(ArrayRef<Token> Name, SourceLocation Loc,
                                      LateParser &Parser) {
  ASTContext &Context = Parser.function().getASTContext();
  if (Expr *E = Parser.parse(Name, Loc))
    return {withoutMethod(E->IgnoreParens(), Context)};
  // A member that only the debug build has leaves its object.
  if (Name.size() > 2 && Name.end()[-2].is(tok::period))
    return resolve(Name.drop_back(2), Loc, Parser);
  SmallVector<Expr *, 1> Pack;
  for (ParmVarDecl *P : Parser.function().parameters())
    if (Name.size() == 1 && P->getIdentifier() == Name[0].getIdentifierInfo())
      Pack.push_back(
          DeclRefExpr::Create(Context, {}, {}, P, false, Name[0].getLocation(),
                              P->getType().getNonReferenceType(), VK_LValue));
  return Pack;
}

SmallVector<Expr *> refute::namedValues(ArrayRef<Token> Tokens,
                                        SourceLocation Loc,
                                        LateParser &Parser) {
  SmallVector<Expr *> Values;
  for (size_t At = 0, Length = 0; At < Tokens.size();
       At += std::max<size_t>(Length, 1)) {
    Length = lengthOfName(Tokens.drop_front(At));
    ArrayRef<Token> Before = Tokens.take_front(At);
    if (!Length || (At && Before.back().isOneOf(tok::period, tok::arrow)) ||
        mayBeChanged(Before, Tokens[At + Length]))
      continue;
    for (Expr *E : resolve(Tokens.slice(At, Length), Loc, Parser))
      if (Expr *Value = valueOf(E, Parser.function().getASTContext()))
        Values.push_back(Value);
  }
  return Values;
}
