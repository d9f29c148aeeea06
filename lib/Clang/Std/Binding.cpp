//===- Binding.cpp - Passes a call on to a model --------------------------===//

#include "Binding.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Lookup.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace refute;

/// The string that \p F returns by value, if it is `substr` or a sum.
static const CXXRecordDecl *madeBy(const FunctionDecl &F, CxxClasses &Classes) {
  if (F.getOverloadedOperator() != OO_Plus &&
      !(F.getIdentifier() && F.getName() == "substr"))
    return nullptr;
  const CXXRecordDecl *Result = F.getReturnType()->getAsCXXRecordDecl();
  const CxxClass *Kind = Classes.find(Result);
  return Kind && Kind->Layout == CxxLayout::String ? Result : nullptr;
}

/// Whether \p F is `getline` or `>>` for a stream and a string.
static bool readsString(const FunctionDecl &F, CxxClasses &Classes) {
  auto Is = [&](unsigned Index, CxxLayout Layout) {
    QualType Type = F.getParamDecl(Index)->getType();
    const CxxClass *Kind =
        Type->isLValueReferenceType() ? Classes.find(Type) : nullptr;
    return Kind && Kind->Layout == Layout;
  };
  return (F.getOverloadedOperator() == OO_GreaterGreater ||
          (F.getIdentifier() && F.getName() == "getline")) &&
         F.getNumParams() >= 2 && Is(0, CxxLayout::Stream) &&
         Is(1, CxxLayout::String) && isStandard(F);
}

const CXXRecordDecl *refute::modelledClassOf(const FunctionDecl &F,
                                             CxxClasses &Classes) {
  const CXXRecordDecl *Class = nullptr;
  if (readsString(F, Classes))
    return F.getParamDecl(0)->getType()->getPointeeCXXRecordDecl();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    if (Method->isImplicitObjectMemberFunction() &&
        Method->getAccess() == AS_public)
      Class = Method->getParent();
  } else if (F.isOverloadedOperator() && F.getNumParams() == 2 &&
             isStandard(F)) {
    if (const CXXRecordDecl *Made = madeBy(F, Classes))
      return Made;
    QualType First = F.getParamDecl(0)->getType();
    if (const CxxClass *Kind = Classes.find(First);
        Kind && Kind->isReplaced() && First->isReferenceType())
      Class = First->getPointeeCXXRecordDecl();
  }
  const CxxClass *Kind = Classes.find(Class);
  return Kind && !Kind->Model.empty() && Kind->Layout != CxxLayout::Stream
             ? Class
             : nullptr;
}

namespace {

class Binder {
public:
  Binder(Sema &Actions, ModelSource &Models, CxxClasses &Classes,
         const FunctionDecl &Real)
      : Actions(Actions), Context(Actions.Context), Models(Models),
        Classes(Classes), Real(Real), Class(*modelledClassOf(Real, Classes)),
        Makes(madeBy(Real, Classes)) {}

  FunctionDecl *bind(StringRef Symbol);

private:
  DeclarationName memberName() const;
  FunctionDecl *declare(StringRef Symbol);
  Expr *use(ParmVarDecl &Parameter);
  Expr *convert(Expr *E, QualType To);
  Expr *reinterpret(Expr *Object, QualType As) {
    return convert(Object, Context.getLValueReferenceType(As));
  }
  Expr *call(Expr *Object, DeclarationName Name, MultiExprArg Arguments = {});
  bool isGeneric(unsigned Index) const;
  bool isPolicy(QualType Type) const;
  void pass(ParmVarDecl &Parameter, bool IsGeneric,
            SmallVectorImpl<Expr *> &Arguments);
  Expr *wrap(Expr *Value, QualType As);
  bool makeBody(FunctionDecl &Twin, SmallVectorImpl<Stmt *> &Body);

  Sema &Actions;
  ASTContext &Context;
  ModelSource &Models;
  CxxClasses &Classes;
  const FunctionDecl &Real;
  const CXXRecordDecl &Class;
  bool Makes;
  QualType Model;
  SourceLocation Loc;
};

} // namespace

static bool isBracedList(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "initializer_list";
}

DeclarationName Binder::memberName() const {
  auto Named = [&](StringRef Name) { return &Context.Idents.get(Name); };
  if (isa<CXXConstructorDecl>(Real))
    return Named("construct");
  if (isa<CXXDestructorDecl>(Real))
    return Named("destroy");
  if (Makes)
    return Named(Real.isOverloadedOperator() ? "make_plus" : "make_substr");
  if (Real.getOverloadedOperator() == OO_Equal &&
      isBracedList(Real.getParamDecl(0)->getType()))
    return Named("assignRange");
  return Real.getDeclName();
}

FunctionDecl *Binder::declare(StringRef Symbol) {
  SmallVector<QualType> Types;
  QualType Object =
      Context.getLValueReferenceType(Context.getCanonicalTagType(&Class));
  if (Makes)
    Types.push_back(Object);
  if (isa<CXXMethodDecl>(Real))
    Types.push_back(Object);
  for (const ParmVarDecl *Parameter : Real.parameters())
    Types.push_back(Parameter->getType().getUnqualifiedType());
  QualType Type = Context.getFunctionType(
      Makes ? Context.VoidTy : Real.getReturnType(), Types, {});
  FunctionDecl *Twin = FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), Loc, Loc,
      &Context.Idents.get(Symbol), Type, nullptr, SC_Static);
  SmallVector<ParmVarDecl *> Parameters;
  for (QualType Given : Types) {
    Parameters.push_back(ParmVarDecl::Create(Context, Twin, Loc, Loc, nullptr,
                                             Given, nullptr, SC_None, nullptr));
    Parameters.back()->setScopeInfo(0, Parameters.size() - 1);
  }
  Twin->setParams(Parameters);
  Twin->addAttr(AsmLabelAttr::CreateImplicit(Context, Symbol));
  Twin->addAttr(NoDebugAttr::CreateImplicit(Context));
  return Twin;
}

/// \p Parameter, as `std::forward` would give it.
Expr *Binder::use(ParmVarDecl &Parameter) {
  QualType Type = Parameter.getType();
  Expr *Name = Actions.BuildDeclRefExpr(&Parameter, Type.getNonReferenceType(),
                                        VK_LValue, Loc);
  return Type->isRValueReferenceType() ? convert(Name, Type) : Name;
}

// Each of these gives null if it fails, or is given null.

Expr *Binder::convert(Expr *E, QualType To) {
  return E ? Actions
                 .BuildCStyleCastExpr(
                     Loc, Context.getTrivialTypeSourceInfo(To, Loc), Loc, E)
                 .get()
           : nullptr;
}

Expr *Binder::call(Expr *Object, DeclarationName Name, MultiExprArg Arguments) {
  if (!Object || llvm::is_contained(Arguments, nullptr))
    return nullptr;
  CXXScopeSpec Unqualified;
  ExprResult Member = Actions.BuildMemberReferenceExpr(
      Object, Object->getType(), Loc, /*IsArrow=*/false, Unqualified, {},
      nullptr, {Name, Loc}, nullptr, nullptr);
  return Member.isUsable()
             ? Actions.BuildCallExpr(nullptr, Member.get(), Loc, Arguments, Loc)
                   .get()
             : nullptr;
}

/// Whether the type of parameter number \p Index is deduced as a whole.
bool Binder::isGeneric(unsigned Index) const {
  const FunctionTemplateDecl *Template = Real.getPrimaryTemplate();
  if (!Template)
    return false;
  ArrayRef<ParmVarDecl *> Written = Template->getTemplatedDecl()->parameters();
  QualType Type =
      Written[std::min<size_t>(Index, Written.size() - 1)]->getType();
  return Type.getNonPackExpansionType()
      .getNonReferenceType()
      ->isTemplateTypeParmType();
}

/// Whether \p Type is the container's allocator, comparator or hash function,
/// and has no state.
bool Binder::isPolicy(QualType Type) const {
  const CXXRecordDecl *Given = Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Given && Given->hasDefinition() && Given->isEmpty() &&
         llvm::any_of(cast<ClassTemplateSpecializationDecl>(Class)
                          .getTemplateArgs()
                          .asArray()
                          .drop_front(),
                      [&](const TemplateArgument &Argument) {
                        return Argument.getKind() == TemplateArgument::Type &&
                               declaresSameEntity(
                                   Argument.getAsType()->getAsCXXRecordDecl(),
                                   Given);
                      });
}

void Binder::pass(ParmVarDecl &Parameter, bool IsGeneric,
                  SmallVectorImpl<Expr *> &Arguments) {
  QualType Type = Parameter.getType();
  const CxxClass *Kind = Classes.find(Type);
  bool IsOfIterator = Classes.find(&Class)->Layout == CxxLayout::Cursor;
  if (Kind && Kind->Layout == CxxLayout::Pointer && !Type->isReferenceType()) {
    Arguments.push_back(reinterpret(
        use(Parameter), firstArgument(*Type->getAsCXXRecordDecl())));
  } else if (Kind && Kind->Layout == CxxLayout::Cursor &&
             (IsOfIterator || (!IsGeneric && !Type->isReferenceType()))) {
    Arguments.push_back(
        reinterpret(use(Parameter), Context.getPointerType(Models.link())));
  } else if (isBracedList(Type)) {
    for (StringRef End : {"begin", "end"})
      Arguments.push_back(call(use(Parameter), &Context.Idents.get(End)));
  } else if (IsGeneric || !isPolicy(Type)) {
    Arguments.push_back(use(Parameter));
  }
}

/// \p Value, which a model has returned, as a result of the type \p As.
Expr *Binder::wrap(Expr *Value, QualType As) {
  if (As->isReferenceType() && Value->isPRValue()) {
    Value = convert(Value, Context.getPointerType(As.getNonReferenceType()));
    Value = Value ? Actions.CreateBuiltinUnaryOp(Loc, UO_Deref, Value).get()
                  : nullptr;
  }
  if (!As->isRecordType())
    return convert(Value, As);
  QualType Wrapper = Models.instantiate("Result", As.getUnqualifiedType());
  if (Wrapper.isNull())
    return nullptr;
  LookupResult From(Actions, &Context.Idents.get("from"), Loc,
                    Sema::LookupOrdinaryName);
  Actions.LookupQualifiedName(From, Wrapper->getAsCXXRecordDecl());
  CXXScopeSpec Qualifier;
  Qualifier.MakeTrivial(Context, NestedNameSpecifier(Wrapper.getTypePtr()),
                        Loc);
  ExprResult Callee =
      Actions.BuildDeclarationNameExpr(Qualifier, From, /*NeedsADL=*/false);
  return Callee.isUsable()
             ? Actions.BuildCallExpr(nullptr, Callee.get(), Loc, Value, Loc)
                   .get()
             : nullptr;
}

/// Whether the overload that \p Call chose takes \p Given as they are. If not,
/// it was written for another overload of the library.
static bool isExact(const CallExpr &Call, ArrayRef<QualType> Given) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee &&
         llvm::all_of(llvm::zip(Callee->parameters(), Given), [&](auto Pair) {
           auto [Parameter, Type] = Pair;
           return Callee->getASTContext().hasSimilarType(
               Parameter->getType().getNonReferenceType(), Type);
         });
}

bool Binder::makeBody(FunctionDecl &Twin, SmallVectorImpl<Stmt *> &Body) {
  ParmVarDecl &Object = *Twin.getParamDecl(0);
  unsigned Hidden = Twin.getNumParams() - Real.getNumParams();
  SmallVector<Expr *> Arguments;
  for (unsigned I = 1; I != Twin.getNumParams(); ++I)
    pass(*Twin.getParamDecl(I), I >= Hidden && isGeneric(I - Hidden),
         Arguments);
  if (llvm::is_contained(Arguments, nullptr))
    return false;
  auto Types = llvm::map_to_vector(Arguments, std::mem_fn(&Expr::getType));
  auto *Call = dyn_cast_or_null<CallExpr>(
      call(reinterpret(use(Object), Model), memberName(), Arguments));
  if (!Call || !isExact(*Call, Types))
    return false;

  QualType Result = Twin.getReturnType();
  if (Result->isVoidType() || Call->getType()->isVoidType()) {
    Body.push_back(
        Actions.ActOnFinishFullExpr(Call, /*DiscardedValue=*/true).get());
    if (Result->isVoidType())
      return true;
  }
  Expr *Value = Call->getType()->isVoidType()
                    ? (Result->isReferenceType() ? use(Object) : nullptr)
                    : wrap(Call, Result);
  Body.push_back(Value ? Actions.BuildReturnStmt(Loc, Value).get() : nullptr);
  return true;
}

FunctionDecl *Binder::bind(StringRef Symbol) {
  const CxxClass &Kind = *Classes.find(&Class);
  Models.load(Kind);
  Model = Models.instantiate(Kind.Model, Context.getCanonicalTagType(&Class));
  if (Model.isNull())
    return nullptr;
  Loc = Model->getAsCXXRecordDecl()->getLocation();
  LookupResult Members(Actions, memberName(), Loc, Sema::LookupMemberName);
  Members.suppressDiagnostics();
  if (!Actions.LookupQualifiedName(Members, Model->getAsCXXRecordDecl()) ||
      llvm::all_of(Members, [](const NamedDecl *D) {
        return D->getUnderlyingDecl()->isImplicit();
      }))
    return nullptr;

  FunctionDecl *Twin = declare(Symbol);
  Sema::ContextRAII Inside(Actions, Twin);
  Actions.PushFunctionScope();
  SmallVector<Stmt *, 2> Body;
  bool IsBound = false;
  {
    EnterExpressionEvaluationContext Evaluated(
        Actions, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    IsBound = makeBody(*Twin, Body) && !llvm::is_contained(Body, nullptr);
    Actions.DiscardCleanupsInEvaluationContext();
  }
  Actions.PopFunctionScopeInfo();
  if (!IsBound)
    return nullptr;
  Twin->setBody(CompoundStmt::Create(Context, Body, {}, Loc, Loc));
  return Twin;
}

FunctionDecl *refute::bindToModel(Sema &Actions, ModelSource &Models,
                                  CxxClasses &Classes, const FunctionDecl &Real,
                                  StringRef Symbol) {
  return Binder(Actions, Models, Classes, Real).bind(Symbol);
}
