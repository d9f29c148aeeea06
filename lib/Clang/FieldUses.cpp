//===- FieldUses.cpp - Fields that change out of sight --------------------===//

#include "FieldUses.h"
#include "BodyIndex.h"
#include "Definitions.h"
#include "UnseenCallers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace refute;

FieldUses::FieldUses(const Definitions &Unit) {
  for (const FunctionDecl *F : Unit.Functions)
    if (!F->isTemplated())
      read(*F);
  for (const VarDecl *Variable : Unit.Variables)
    read(*Variable);
  // The constructors that the compiler writes run the members' initialisers.
  llvm::SmallSetVector<const Decl *, 0> Others(llvm::from_range, Unit.Used);
  for (const SemaEvent &E : Unit.Events)
    Others.insert(E.D);
  for (const Decl *D : Others)
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
        Constructor && Constructor->isDefaulted() &&
        Constructor->isDefaultConstructor() &&
        isUsers(*Constructor->getParent()))
      read(*Constructor);
  for (const FunctionDecl *F : Unit.Used)
    readEmplacing(*F);
}

/// From C++20 on, `emplace_back` and its like can fill in an aggregate.
void FieldUses::readEmplacing(const FunctionDecl &F) {
  const TemplateArgumentList *Given = F.getTemplateSpecializationArgs();
  if (!F.getLangOpts().CPlusPlus20 || !Given || !Given->size() || isUsers(F) ||
      Given->asArray().back().getKind() != TemplateArgument::Pack ||
      !F.getDefinition())
    return;
  BodyIndex Body(*F.getDefinition());
  for (const StmtNode &N : Body.nodes())
    if (const auto *List = dyn_cast<CXXParenListInitExpr>(N.S))
      open(List->getType());
}

void FieldUses::read(const Decl &Definition) {
  BodyIndex Body(Definition);
  for (const StmtNode &N : Body.nodes())
    visit(N);
}

/// Lets anything change an object of type \p T, and those that it holds.
void FieldUses::open(QualType T) {
  const RecordDecl *Type = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  Type = Type ? Type->getDefinition() : nullptr;
  if (!Type || !OpenTypes.insert(Type).second)
    return;
  Met.insert(Type);
  for (const FieldDecl *Field : Type->fields())
    open(Field->getType());
  // A union can make a pointer to bytes into any of its other pointers.
  auto PointsToBytes = [](const FieldDecl *Field) {
    QualType Target = Field->getType()->getPointeeType();
    return !Target.isNull() && (Target->isVoidType() || Target->isCharType());
  };
  if (Type->isUnion() && llvm::any_of(Type->fields(), PointsToBytes))
    for (const FieldDecl *Field : Type->fields())
      openTarget(Field->getType());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Type))
    for (const CXXBaseSpecifier &Base : Class->bases())
      open(Base.getType());
}

/// The same for what \p T points to, if it is a pointer or a reference.
void FieldUses::openTarget(QualType T) {
  while (!T->getPointeeType().isNull())
    T = T->getPointeeType();
  open(T);
}

/// The next node around \p N that is more than parentheses.
static const StmtNode *userOf(const StmtNode &N) {
  const StmtNode *User = N.Parent;
  while (User && isa<ParenExpr, FullExpr>(User->S))
    User = User->Parent;
  return User;
}

static bool isRead(const StmtNode *User) {
  const auto *Cast = User ? dyn_cast<CastExpr>(User->S) : nullptr;
  return Cast && llvm::is_contained({CK_LValueToRValue, CK_ToVoid},
                                    Cast->getCastKind());
}

/// Whether \p Constant, a reference, goes to a function of the library that
/// keeps none, such as `std::min`.
static bool isOnlyLent(const StmtNode &Constant) {
  const StmtNode *User = userOf(Constant);
  const auto *Call = User ? dyn_cast<CallExpr>(User->S) : nullptr;
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || isUsers(*Callee))
    return false;
  return Call->isGLValue() ? isRead(userOf(*User))
                           : Call->getType()->isFundamentalType();
}

namespace {
/// What the code does with a field.
enum class Handling : uint8_t { Reads, Assigns, Escapes };
} // namespace

static Handling handlingOf(const StmtNode &Field) {
  Handling Result = Handling::Reads;
  // In C++, an assignment stands for its target again.
  for (const StmtNode *N = &Field;;) {
    const auto &Named = cast<Expr>(*N->S);
    const StmtNode *User = userOf(*N);
    if (!Named.isGLValue() || isRead(User))
      return Result;
    if (!User || isa<DeclStmt, ReturnStmt, AsmStmt, CoreturnStmt>(User->S))
      return Handling::Escapes;
    if (!isa<Expr>(User->S))
      return Result;
    const auto *Binary = dyn_cast<BinaryOperator>(User->S);
    const auto *Unary = dyn_cast<UnaryOperator>(User->S);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(User->S);
    if (Binary && Binary->isCommaOp()) {
      if (Binary->getLHS()->IgnoreParens() == &Named)
        return Result;
    } else if ((Binary && Binary->isAssignmentOp()) ||
               (Unary && Unary->isIncrementDecrementOp())) {
      // What the compiler has chosen between is no longer a marked address.
      if (isa<ConditionalOperator>(Named))
        return Handling::Escapes;
      Result = Handling::Assigns;
    } else if (Named.getType().isConstQualified() && isOnlyLent(*N)) {
      return Result;
    } else if (!isa<ConditionalOperator>(User->S) &&
               !(Cast && Cast->getCastKind() == CK_NoOp)) {
      return Handling::Escapes;
    }
    N = User;
  }
}

void FieldUses::visitMember(const StmtNode &N) {
  const auto &Member = cast<MemberExpr>(*N.S);
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return;
  ASTContext &Context = Field->getASTContext();
  if (Field->getParent()->isUnion())
    open(Context.getCanonicalTagType(Field->getParent()));
  if (!Field->getType()->isScalarType())
    return;
  // The address of a field of a global is a constant, which takes no mark.
  Handling How = handlingOf(N);
  Met.insert(Field->getParent());
  if (How == Handling::Assigns)
    Assigned.insert(Field->getParent());
  if (Expr::EvalResult Address;
      How == Handling::Escapes ||
      (How == Handling::Assigns && !isa<CXXThisExpr>(Member.getBase()) &&
       Member.EvaluateAsLValue(Address, Context)))
    OpenFields.insert(Field);
}

static unsigned builtinOf(const Stmt *S) {
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  return Call ? Call->getBuiltinCallee() : 0;
}

/// Whether \p E is a call that gives memory which nothing has used yet.
static bool isFreshMemory(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(E.IgnoreParenCasts());
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && ((Callee->hasAttr<RestrictAttr>() &&
                     Callee->hasAttr<AllocSizeAttr>()) ||
                    llvm::is_contained({Builtin::BImalloc, Builtin::BIcalloc},
                                       builtinOf(Call)));
}

/// Whether \p User releases or zeroes all of an object of type \p T.
static bool clearsWhole(const StmtNode *User, QualType T) {
  unsigned Id = builtinOf(User ? User->S : nullptr);
  if (Id != Builtin::BImemset)
    return Id == Builtin::BIfree;
  const auto &Call = cast<CallExpr>(*User->S);
  const ASTContext &Context = Call.getDirectCallee()->getASTContext();
  auto Is = [&](unsigned ArgNo, int64_t Value) {
    auto Given = Call.getArg(ArgNo)->getIntegerConstantExpr(Context);
    return Given && *Given == Value;
  };
  // Zeros are a state that only a type without a constructor starts in.
  return Call.getNumArgs() == 3 && !T->isIncompleteType() &&
         T.isTrivialType(Context) && Is(1, 0) &&
         Is(2, Context.getTypeSizeInChars(T).getQuantity());
}

static bool isNull(const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  const auto *Number = dyn_cast<IntegerLiteral>(Bare);
  return Number ? Number->getValue().isZero()
                : isa<CXXNullPtrLiteralExpr>(Bare);
}

static bool isStandard(const FunctionDecl &F, StringRef Name) {
  return F.isInStdNamespace() && F.getIdentifier() && F.getName() == Name;
}

/// Whether \p Cast is an argument of a call whose sizes, if it has any, come to
/// no more than \p Bytes.
static bool isGivenAtMost(const StmtNode &Cast, const ASTContext &Context,
                          uint64_t Bytes) {
  const StmtNode *User = userOf(Cast);
  while (User && isa<CastExpr>(User->S))
    User = userOf(*User);
  const auto *Call = User ? dyn_cast<CallExpr>(User->S) : nullptr;
  if (!Call)
    return false;
  uint64_t Product = 1;
  for (const Expr *Given : Call->arguments()) {
    if (!Given->getType()->isIntegerType() ||
        (Given->getType()->isSignedIntegerType() &&
         Context.getTypeSize(Given->getType()) <
             Context.getTypeSize(Context.getSizeType())))
      continue;
    std::optional<llvm::APSInt> Size = Given->getIntegerConstantExpr(Context);
    if (!Size)
      return false;
    Product = llvm::SaturatingMultiply(Product, Size->getLimitedValue());
  }
  return Product <= Bytes;
}

/// Bytes that are written from the address of one member on may reach the next.
/// No check forbids that, unless the member is an array.
void FieldUses::openNeighbours(const StmtNode &N) {
  const auto &Cast = cast<CastExpr>(*N.S);
  const auto *Address =
      dyn_cast<UnaryOperator>(Cast.getSubExpr()->IgnoreParenImpCasts());
  const auto *Member =
      Address && Address->getOpcode() == UO_AddrOf
          ? dyn_cast<MemberExpr>(Address->getSubExpr()->IgnoreParens())
          : nullptr;
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  QualType Target = Cast.getType()->getPointeeType();
  if (!Field || Field->getType()->isArrayType() ||
      (!Target.isNull() && Target.isConstQualified()))
    return;
  ASTContext &Context = Field->getASTContext();
  if (!isGivenAtMost(
          N, Context,
          Context.getTypeSizeInChars(Member->getType()).getQuantity()))
    open(Context.getCanonicalTagType(Field->getParent()));
}

void FieldUses::visitCast(const StmtNode &N) {
  const auto &Cast = cast<CastExpr>(*N.S);
  const Expr &From = *Cast.getSubExpr();
  if (!llvm::is_contained({CK_BitCast, CK_LValueBitCast,
                           CK_LValueToRValueBitCast, CK_PointerToIntegral,
                           CK_IntegralToPointer, CK_ToUnion},
                          Cast.getCastKind()) ||
      isNull(From))
    return;
  QualType Source = From.getType()->getPointeeType(),
           Target = Cast.getType()->getPointeeType();
  if (!Source.isNull() && !Target.isNull()) {
    if (Source.getCanonicalType().getUnqualifiedType() ==
            Target.getCanonicalType().getUnqualifiedType() ||
        clearsWhole(userOf(N), Source))
      return;
    const auto *Made = Target->getAsCXXRecordDecl();
    if (isFreshMemory(From) &&
        (!Made || (Made->hasDefinition() && Made->isTrivial())))
      return;
  }
  openNeighbours(N);
  openTarget(From.getType());
  openTarget(Cast.getType());
}

/// Code elsewhere may take a variable argument for anything.
void FieldUses::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || isa<CXXOperatorCallExpr>(Call))
    return;
  if (isStandard(*Callee, "bit_cast"))
    open(Call.getType());
  for (unsigned I = Callee->getNumParams(); I < Call.getNumArgs(); ++I)
    if (Call.getArg(I)->getType()->isPointerType())
      openTarget(Call.getArg(I)->getType());
}

void FieldUses::visit(const StmtNode &N) {
  if (isa<MemberExpr>(N.S))
    return visitMember(N);
  if (isa<CastExpr>(N.S))
    return visitCast(N);
  if (const auto *Call = dyn_cast<CallExpr>(N.S))
    return visitCall(*Call);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(N.S)) {
    std::deque<StmtNode> Nodes;
    appendNodes(Default->getExpr(), Nodes);
    for (const StmtNode &Part : Nodes)
      visit(Part);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(N.S)) {
    if (const auto *Field = dyn_cast<FieldDecl>(Name->getDecl())) {
      OpenFields.insert(Field);
      Met.insert(Field->getParent());
    } else if (const auto *Binding = dyn_cast<BindingDecl>(Name->getDecl())) {
      open(Binding->getDecomposedDecl()->getType().getNonReferenceType());
    }
  } else if (const auto *List = dyn_cast<InitListExpr>(N.S)) {
    if (const RecordDecl *Type = List->getType()->getAsRecordDecl()) {
      Met.insert(Type->getDefinition());
      Type->isUnion() ? open(List->getType())
                      : Lists[Type->getDefinition()].push_back(List);
    }
    if (const Expr *Rest = List->getArrayFiller())
      visit({Rest, &N});
  } else if (isa<CXXParenListInitExpr, DesignatedInitUpdateExpr>(N.S)) {
    open(cast<Expr>(N.S)->getType());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(N.S)) {
    for (const Stmt *Operand : const_cast<AsmStmt *>(Assembly)->children())
      openTarget(cast<Expr>(Operand)->getType());
  }
}

/// Whether \p N, in the pattern \p F, can do no more than read a field.
static bool readsOnly(const FunctionDecl &F, const StmtNode &N) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const auto *Member = dyn_cast<MemberExpr>(N.S);
  const StmtNode *User = userOf(N);
  const auto *Unary = User ? dyn_cast<UnaryOperator>(User->S) : nullptr;
  return isRead(User) ||
         (Method && Method->isConst() && Member &&
          Member->getType().isConstQualified() && User &&
          !isa<CallExpr, ExplicitCastExpr, DeclStmt>(User->S) &&
          !(Unary && Unary->getOpcode() == UO_AddrOf) &&
          !(isa<ReturnStmt>(User->S) && F.getReturnType()->isReferenceType()));
}

/// Whether \p F has code that is not lowered with it: a generic lambda that it
/// may return, or a branch that only the compiler takes.
static bool hidesCode(const FunctionDecl &F) {
  bool IsDeduced = F.getDeclaredReturnType()->getContainedDeducedType();
  if (!IsDeduced && !F.isConstexpr())
    return false;
  return llvm::any_of(BodyIndex(F).nodes(), [&](const StmtNode &N) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(N.S))
      return IsDeduced && Lambda->isGenericLambda();
    if (const auto *If = dyn_cast<IfStmt>(N.S))
      return If->isConsteval();
    const auto *Call = dyn_cast<CallExpr>(N.S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return Callee &&
           (isStandard(*Callee, "is_constant_evaluated") ||
            builtinOf(Call) == Builtin::BI__builtin_is_constant_evaluated);
  });
}

/// Opens the fields that \p T has among its template arguments.
void FieldUses::openArguments(QualType T) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Instance)
    return;
  for (const TemplateArgument &Given : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &One : Given.getKind() == TemplateArgument::Pack
                                           ? Given.pack_elements()
                                           : ArrayRef(Given))
      if (One.getKind() == TemplateArgument::Declaration)
        OpenFields.insert(One.getAsDecl());
      else if (One.getKind() == TemplateArgument::Type)
        openArguments(One.getAsType());
}

/// Another file may instantiate what this one does not. \p Member is a member
/// or a friend of \p Type.
void FieldUses::readTemplates(const RecordDecl &Type, const Decl &Member) {
  const Decl *D = &Member;
  if (const auto *Friend = dyn_cast<FriendDecl>(D))
    D = Friend->getFriendDecl();
  if (const auto *Template = dyn_cast_or_null<TemplateDecl>(D))
    D = Template->getTemplatedDecl();
  if (const auto *Nested = dyn_cast_or_null<CXXRecordDecl>(D);
      Nested && !Nested->isImplicit() && Nested->hasDefinition() &&
      ReadClasses.insert({&Type, Nested->getDefinition()}).second)
    for (const Decl *Inner : Nested->getDefinition()->decls())
      readTemplates(Type, *Inner);
  if (const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(D))
    openArguments(Alias->getUnderlyingType());
  else if (const auto *Value = dyn_cast_or_null<ValueDecl>(D))
    openArguments(Value->getType());
  const auto *F = dyn_cast_or_null<FunctionDecl>(D);
  if (const FunctionDecl *Body = F ? F->getDefinition() : nullptr;
      Body && hidesCode(*Body))
    OpenTypes.insert(&Type);
  if (!F || F->isDefaulted() || F->isDeleted() || F->isPureVirtual() ||
      F->isImplicit() || (F->hasBody() && hasCode(*F)))
    return;
  if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern())
    F = Pattern;
  if (!F->hasBody(F) || !F->getBody() || isa<CXXConstructorDecl>(F))
    return void(OpenTypes.insert(&Type));

  // The copies point to their parents in the index.
  BodyIndex Index(*F);
  std::deque<StmtNode> Nodes = Index.nodes();
  for (size_t Next = 0; Next != Nodes.size(); ++Next) {
    const StmtNode &N = Nodes[Next];
    if (const auto *Lambda = dyn_cast<LambdaExpr>(N.S))
      appendNodes(Lambda->getBody(), Nodes);
    // Nobody can tell what becomes of the object as a whole.
    if (isa<CXXThisExpr>(N.S) && !(N.Parent && nameIn(*N.Parent->S)) &&
        !(N.Parent && N.Parent->Parent && isa<ReturnStmt>(N.Parent->Parent->S)))
      OpenTypes.insert(&Type);
    if (DeclarationName Name = nameIn(*N.S); Name && !readsOnly(*F, N))
      OpenFields.insert_range(Type.lookup(Name));
  }
}

/// Whether the initialiser of \p Field uses its object. The constructor that
/// runs it may not be in this file.
static bool usesObject(const FieldDecl *Field) {
  std::deque<StmtNode> Nodes;
  appendNodes(Field->getInClassInitializer(), Nodes);
  return llvm::any_of(Nodes, [](const StmtNode &N) {
    return isa<CXXThisExpr, LambdaExpr>(N.S);
  });
}

bool FieldUses::isSealed(const FieldDecl &Field) {
  const RecordDecl &Type = *Field.getParent();
  if (ReadTypes.insert(&Type).second) {
    for (const Decl *Member : Type.decls())
      readTemplates(Type, *Member);
    if (llvm::any_of(Type.fields(), usesObject))
      OpenTypes.insert(&Type);
  }
  return !OpenTypes.contains(&Type) && !OpenFields.contains(&Field);
}
