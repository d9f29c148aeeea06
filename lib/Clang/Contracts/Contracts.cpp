//===- Contracts.cpp - The annotations of refute/require.h ----------------===//

#include "Contracts.h"
#include "../BareCondition.h"
#include "../BodyIndex.h"
#include "../Generator.h"
#include "../Spans.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace refute;

/// The declarations of \p Name outside any namespace, precompiled ones
/// included.
static auto globalsNamed(Sema &Actions, StringRef Name) {
  return Actions.IdResolver.decls(&Actions.getASTContext().Idents.get(Name));
}

Contracts::Contracts(Generator &Lowered, Sema &Actions)
    : Lowered(Lowered), Actions(Actions), Effects(Actions, /*OnlyWrites=*/true),
      HasHeader(!globalsNamed(Actions, "refute_assume_").empty()) {}

const Decl *refute::objectOf(const VarDecl &V, const FunctionDecl &F) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(&V);
  const FunctionDecl *Last = F.getMostRecentDecl();
  if (Parameter && Parameter->getFunctionScopeIndex() < Last->getNumParams())
    return Last->getParamDecl(Parameter->getFunctionScopeIndex());
  return V.getCanonicalDecl();
}

/// Whether \p Stated can be evaluated. If not, the verdicts that \p Owner bears
/// on will say so.
bool Contracts::isUsable(StatedCondition Stated, const char *Obstacle,
                         const Decl &Owner) {
  if (!Obstacle && Effects.mayOccurIn(Stated.Condition))
    Obstacle = refute::diag::HasSideEffects;
  if (Obstacle)
    Objections.try_emplace(
        Owner.getCanonicalDecl(),
        message(refute::diag::AnnotationIgnored,
                Place(Actions.getSourceManager(), Stated.Loc).Point.Line,
                Obstacle));
  return !Obstacle;
}

const FunctionDecl *Contracts::generate(const FunctionDecl &F,
                                        ArrayRef<StatedCondition> Conditions) {
  FunctionDecl *Checker = makeChecker(F, Conditions, Checked.size());
  Checked[Checker] = &F;
  Lowered.request(*Checker);
  return Checker;
}

static bool readsMutable(const Expr &Condition) {
  std::deque<StmtNode> Nodes;
  appendNodes(&Condition, Nodes);
  return llvm::any_of(Nodes, [](const StmtNode &N) {
    const auto *Member = dyn_cast<MemberExpr>(N.S);
    const auto *Field =
        Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    return Field && Field->isMutable();
  });
}

void Contracts::addAssertions(const FunctionDecl &F, Clause Kind,
                              const Decl &Owner,
                              SmallVectorImpl<Assertion> &Into) {
  for (StatedCondition Stated : conditionsOf(F, Kind)) {
    if (!isUsable(Stated, obstacleTo(*Stated.Condition, F, Kind), Owner))
      continue;
    BareCondition Bare(*Stated.Condition);
    Into.push_back({generate(F, Stated),
                    Bare.text(F.getASTContext(), !Bare.Negated),
                    readsMutable(*Stated.Condition)});
  }
}

/// Reads each `REFUTE_INVARIANT`. Those inside classes are read when needed.
void Contracts::findInvariants(const Definitions &Unit) {
  constexpr llvm::StringLiteral Name = "refute_invariant_";
  llvm::SetVector<const Decl *> Carriers;
  for (const NamedDecl *D : globalsNamed(Actions, Name))
    Carriers.insert(D->getCanonicalDecl());
  for (SemaEvent E : Unit.Events)
    if (const auto *F = dyn_cast<FunctionDecl>(E.D);
        F && F->getIdentifier() && F->getName() == Name)
      Carriers.insert(F->getCanonicalDecl());
  for (const Decl *D : Carriers) {
    const auto *Carrier = dyn_cast<FunctionDecl>(D);
    if (!Carrier || Carrier->getNumParams() != 1)
      continue;
    QualType Object = Carrier->getParamDecl(0)->getType()->getPointeeType();
    const RecordDecl *Record =
        Object.isNull() ? nullptr : Object->getAsRecordDecl();
    if (!Record)
      continue;
    auto NewestFirst = llvm::to_vector(Carrier->getMostRecentDecl()->redecls());
    for (const FunctionDecl *F : llvm::reverse(NewestFirst))
      addAssertions(*F, Clause::Invariant, *Record,
                    Stated[Record->getCanonicalDecl()]);
  }
}

ArrayRef<RecordInvariant> Contracts::invariantsOf(QualType Type) {
  const RecordDecl *Record =
      HasHeader && !Type.isNull() ? Type->getAsRecordDecl() : nullptr;
  if (!Record || !(Record = Record->getDefinition()) ||
      Record->isInvalidDecl() || Record->isDependentType())
    return {};
  const Decl *Key = Record->getCanonicalDecl();
  auto [Entry, IsNew] = OfRecords.try_emplace(Key);
  std::vector<RecordInvariant> &All = Entry->second;
  if (!IsNew)
    return All;

  SmallVector<Assertion, 0> Own = Stated.lookup(Key);
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class && !IsModuleComplete)
    for (const CXXMethodDecl *Method : Class->methods())
      addAssertions(*Method, Clause::Invariant, *Record, Own);
  for (Assertion &A : Own)
    All.push_back({std::move(A)});
  if (Record->isUnion())
    return All;

  const ASTContext &Context = Actions.getASTContext();
  auto AddPart = [&](QualType Part, StringRef Name, auto OffsetIn) {
    for (RecordInvariant Inner : invariantsOf(Part)) {
      Inner.Offset +=
          OffsetIn(Context.getASTRecordLayout(Record)).getQuantity();
      if (!Name.empty())
        Inner.Members = (Name + "." + Inner.Members).str();
      All.push_back(std::move(Inner));
    }
    if (const RecordDecl *Inner = Part->getAsRecordDecl())
      if (std::string Why = Objections.lookup(Inner->getCanonicalDecl());
          !Why.empty())
        Objections.try_emplace(Key, Why);
  };
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Base.isVirtual())
        AddPart(Base.getType(), "", [&](const ASTRecordLayout &Layout) {
          return Layout.getBaseClassOffset(
              Base.getType()->getAsCXXRecordDecl());
        });
  for (const FieldDecl *Field : Record->fields())
    AddPart(Field->getType(), Field->getName(),
            [&](const ASTRecordLayout &Layout) {
              return Context.toCharUnitsFromBits(static_cast<int64_t>(
                  Layout.getFieldOffset(Field->getFieldIndex())));
            });
  return All;
}

/// Adds the objects that the clauses of kind \p Kind on \p F name.
static void addObjects(const FunctionDecl &F, Clause Kind,
                       SmallVectorImpl<const Decl *> &Into) {
  for (StatedCondition Stated : conditionsOf(F, Kind)) {
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(
        Stated.Condition->IgnoreParenImpCasts());
    std::deque<StmtNode> Nodes;
    if (Size && !Size->isArgumentType())
      appendNodes(Size->getArgumentExpr(), Nodes);
    for (const StmtNode &N : Nodes) {
      const auto *Name = dyn_cast<DeclRefExpr>(N.S);
      if (isa<CXXThisExpr>(N.S))
        Into.push_back(nullptr);
      else if (Name && isa<VarDecl>(Name->getDecl()))
        Into.push_back(objectOf(*cast<VarDecl>(Name->getDecl()), F));
    }
  }
}

void Contracts::readClauses(const FunctionDecl &Declaration, Contract &Into) {
  auto Preconditions = conditionsOf(Declaration, Clause::Requires);
  llvm::erase_if(Preconditions, [&](StatedCondition Stated) {
    return obstacleTo(*Stated.Condition, Declaration, Clause::Requires);
  });
  if (!Preconditions.empty())
    Into.Requires.push_back(generate(Declaration, Preconditions));
  addAssertions(Declaration, Clause::Ensures, Declaration, Into.Ensures);
  addObjects(Declaration, Clause::Initializes, Into.Initializes);
  addObjects(Declaration, Clause::Destroys, Into.Destroys);
}

void Contracts::request(const FunctionDecl &F) {
  bool HasClauses = F.getMostRecentDecl()->hasAttr<DiagnoseIfAttr>();
  const Decl *Key = F.getCanonicalDecl();
  if (!(HasClauses || (HasHeader && isUsers(F))) || !hasCode(F) ||
      OfFunctions.contains(Key))
    return;
  Contract Own;
  if (HasClauses)
    for (const FunctionDecl *Declaration : F.redecls())
      readClauses(*Declaration, Own);

  SmallVector<QualType> Objects;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->isImplicitObjectMemberFunction())
    Objects.push_back(Method->getThisType()->getPointeeType());
  for (const ParmVarDecl *Parameter : F.parameters())
    Objects.push_back(Parameter->getType()->getPointeeType());
  bool TakesInvariant = false;
  for (QualType Object : Objects) {
    TakesInvariant |= !invariantsOf(Object).empty();
    if (const RecordDecl *Record =
            Object.isNull() ? nullptr : Object->getAsRecordDecl())
      if (std::string Why = Objections.lookup(Record->getCanonicalDecl());
          !Why.empty())
        Objections.try_emplace(Key, Why);
  }
  std::ignore = invariantsOf(F.getReturnType()->getPointeeType());
  if (TakesInvariant && !F.isDefined() && canShareArguments(F))
    Own.StandIn = generate(F, {});
  OfFunctions[Key] = std::move(Own);
}

void Contracts::request(const Definitions &Unit) {
  if (HasHeader && !std::exchange(HasFoundInvariants, true))
    findInvariants(Unit);
  while (Defined != Unit.Functions.size())
    request(*Unit.Functions[Defined++]);
  while (Used != Unit.Used.size())
    request(*Unit.Used[Used++]);
}

ArrayRef<const Stmt *> Contracts::statementsIn(const Decl &D) const {
  auto Found = Statements.find(D.getCanonicalDecl());
  return Found == Statements.end() ? ArrayRef<const Stmt *>()
                                   : Found->second.getArrayRef();
}

std::string Contracts::objectionTo(const FunctionDecl &F) const {
  return Objections.lookup(F.getCanonicalDecl());
}
