//===- BodyIndex.cpp - Leads from instructions to the AST -----------------===//

#include "BodyIndex.h"
#include "Synthesis.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Annotation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace clang;
using namespace refute;
using llvm::Instruction;

static void appendOperands(const Stmt &S, SmallVectorImpl<const Stmt *> &Out) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    llvm::append_range(Out, Lambda->capture_inits());
  else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S))
    Out.push_back(Default->getExpr());
  else if (const auto *Choice = dyn_cast<ChooseExpr>(&S);
           Choice && !Choice->isConditionDependent())
    Out.push_back(Choice->getChosenSubExpr());
  else if (const auto *Generic = dyn_cast<GenericSelectionExpr>(&S);
           Generic && !Generic->isResultDependent())
    Out.push_back(Generic->getResultExpr());
  else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    llvm::append_range(Out, S.children());
}

void refute::appendNodes(const Stmt *Root, std::deque<StmtNode> &Nodes) {
  // An entry without a statement closes its parent.
  SmallVector<std::pair<const Stmt *, StmtNode *>, 32> Work;
  SmallVector<const Stmt *, 8> Operands;
  unsigned Rank = Nodes.size();
  if (Root)
    Work.emplace_back(Root, nullptr);
  while (!Work.empty()) {
    auto [S, Parent] = Work.pop_back_val();
    if (!S) {
      Parent->Rank = Rank++;
      continue;
    }
    StmtNode &Added = Nodes.emplace_back(StmtNode{S, Parent});
    Work.emplace_back(nullptr, &Added);
    Operands.clear();
    appendOperands(*S, Operands);
    for (const Stmt *Operand : llvm::reverse(Operands))
      if (Operand)
        Work.emplace_back(Operand, &Added);
  }
}

BodyIndex::BodyIndex(const Decl &Definition, ArrayRef<const Stmt *> Prologue)
    : Definition(Definition) {
  for (const Stmt *S : Prologue)
    appendNodes(S, Nodes);
  if (const auto *Variable = dyn_cast<VarDecl>(&Definition))
    appendNodes(Variable->getInit(), Nodes);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      appendNodes(Initializer->getInit(), Nodes);
  appendNodes(Definition.getBody(), Nodes);
}

/// Whether \p N holds what the language itself has the compiler evaluate: a
/// label, or the initialiser of a static variable.
static bool isCompileTime(const StmtNode &N) {
  if (const auto *Statement = dyn_cast<DeclStmt>(N.S))
    return llvm::none_of(Statement->decls(), [](const Decl *D) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      return Variable && Variable->hasLocalStorage() &&
             !Variable->isConstexpr();
    });
  return isa<ConstantExpr>(N.S);
}

llvm::DenseSet<const StmtNode *> BodyIndex::compileTimeNodes() const {
  llvm::DenseSet<const StmtNode *> Found;
  for (const StmtNode &N : Nodes)
    if (isCompileTime(N) || Found.contains(N.Parent))
      Found.insert(&N);
  return Found;
}

ArrayRef<BodyIndex::Entry> BodyIndex::entriesAt(const Instruction &I) {
  if (Sorted.empty()) {
    const SourceManager &SM = Definition.getASTContext().getSourceManager();
    Sorted.reserve(Nodes.size());
    // A conversion shares its place with its operand, and a macro with all of
    // its parts.
    SourceLocation Last, LastInFile;
    for (const StmtNode &N : Nodes) {
      const auto *E = dyn_cast<Expr>(N.S);
      SourceLocation Loc = E ? E->getExprLoc() : N.S->getBeginLoc();
      SourceLocation InFile =
          std::exchange(Last, Loc) == Loc ? LastInFile : SM.getFileLoc(Loc);
      bool IsNew =
          std::exchange(LastInFile, InFile) != InFile || Sorted.empty();
      Sorted.emplace_back(IsNew ? Place(SM, InFile) : Sorted.back().first, &N);
    }
    llvm::sort(Sorted, [](const Entry &A, const Entry &B) {
      return A.first == B.first ? A.second->Rank > B.second->Rank
                                : A.first < B.first;
    });
  }
  Entry Wanted(Place(I.getDebugLoc().get()), nullptr);
  if (!Wanted.first.Point.Line)
    return {};
  auto [Begin, End] = std::equal_range(Sorted.begin(), Sorted.end(), Wanted,
                                       llvm::less_first());
  return {std::to_address(Begin), std::to_address(End)};
}

const StmtNode *BodyIndex::nodeAt(const Instruction &I) {
  ArrayRef<Entry> Entries = entriesAt(I);
  return Entries.empty() ? nullptr : Entries.front().second;
}

const ArraySubscriptExpr *BodyIndex::elementOf(const Instruction &I) {
  for (const StmtNode *N : llvm::make_second_range(entriesAt(I))) {
    const Expr *Used = dyn_cast<Expr>(N->S);
    if (const auto *Binary = dyn_cast<BinaryOperator>(N->S);
        Binary && Binary->isAssignmentOp())
      Used = Binary->getLHS()->IgnoreParens();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(N->S);
             Unary && Unary->isIncrementDecrementOp())
      Used = Unary->getSubExpr()->IgnoreParens();
    while (const auto *Member = dyn_cast_or_null<MemberExpr>(Used))
      Used = Member->getBase()->IgnoreParens();
    if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Used))
      return Element;
  }
  return nullptr;
}

namespace {
/// What an instruction and the node that it was made for have in common.
enum Operation : unsigned {
  None,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  Add,
  Subtract,
  Multiply,
  Subscript,
  Call
};
} // namespace

static Operation operationOf(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::FDiv:
    return Divide;
  case Instruction::SRem:
  case Instruction::URem:
    return Remainder;
  case Instruction::Shl:
    return ShiftLeft;
  case Instruction::AShr:
  case Instruction::LShr:
    return ShiftRight;
  case Instruction::Add:
    return Add;
  case Instruction::Sub:
    return Subtract;
  case Instruction::Mul:
    return Multiply;
  case Instruction::GetElementPtr: {
    const auto &Address = cast<llvm::GetElementPtrInst>(I);
    bool IsField = Address.getSourceElementType()->isStructTy() &&
                   Address.getNumIndices() > 1;
    return IsField ? None : Subscript;
  }
  default:
    return isa<llvm::CallBase>(I) ? Call : None;
  }
}

static Operation operationOf(BinaryOperatorKind Kind) {
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  switch (Kind) {
  case BO_Div:
    return Divide;
  case BO_Rem:
    return Remainder;
  case BO_Shl:
    return ShiftLeft;
  case BO_Shr:
    return ShiftRight;
  case BO_Add:
    return Add;
  case BO_Sub:
    return Subtract;
  case BO_Mul:
    return Multiply;
  default:
    return None;
  }
}

static Operation operationOf(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return operationOf(Binary->getOpcode());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->isIncrementDecrementOp())
      return Add;
    return Unary->getOpcode() == UO_Minus ? Subtract : None;
  }
  if (isa<ArraySubscriptExpr>(S))
    return Subscript;
  return isa<CallExpr, CXXConstructExpr, CXXBindTemporaryExpr>(S) ? Call : None;
}

/// The function that the call \p S runs, if it is known.
static const FunctionDecl *calleeOf(const Stmt &S) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return Construction->getConstructor();
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
    return Temporary->getTemporary()->getDestructor();
  return cast<CallExpr>(S).getDirectCallee();
}

/// Whether \p S can yield \p Call, of \p Callee, or if that is null, of an
/// intrinsic or through a pointer.
static bool mayCall(const Stmt &S, const llvm::CallBase &Call,
                    const Decl *Callee) {
  if (Call.hasFnAttr(SwitchedOffAttribute))
    return isCallOf(S, Marker::SwitchedOffFailure);
  if (Annotation::is(Call, Annotation::LoopInvariant))
    return isCallOf(S, Marker::Annotation);
  const FunctionDecl *Named = calleeOf(S);
  if (!Named)
    return true;
  if (Named->getBuiltinID() && !Callee)
    return Named->isNoReturn() == Call.doesNotReturn();
  return Callee ? Named->getDeclName() == cast<NamedDecl>(Callee)->getDeclName()
                : isa<CXXMemberCallExpr>(S);
}

BodyIndex::Ordinal BodyIndex::ordinalOf(const Instruction &I) {
  if (!Ordinals.contains(&I)) {
    using Key = std::tuple<const void *, const void *, unsigned>;
    llvm::DenseMap<Key, SmallVector<const Instruction *, 1>> Groups;
    for (const Instruction &Other : llvm::instructions(I.getFunction()))
      if (Operation Kind = operationOf(Other)) {
        const auto *Called = dyn_cast<llvm::CallBase>(&Other);
        Groups[{Other.getDebugLoc().get(),
                Called ? Called->getCalledFunction() : nullptr, Kind}]
            .push_back(&Other);
      }
    for (const auto &Group : llvm::make_second_range(Groups))
      for (auto [Index, Member] : llvm::enumerate(Group))
        Ordinals[Member] = {unsigned(Index), unsigned(Group.size())};
  }
  return Ordinals.lookup(&I);
}

const StmtNode *BodyIndex::nodeFor(const Instruction &I, const Decl *Callee) {
  Operation Kind = operationOf(I);
  if (!Kind)
    return nullptr;
  SmallVector<const StmtNode *, 4> Candidates;
  for (const StmtNode *N : llvm::make_second_range(entriesAt(I)))
    if (operationOf(*N->S) == Kind &&
        (Kind != Call || mayCall(*N->S, cast<llvm::CallBase>(I), Callee)))
      Candidates.push_back(N);
  // A call through a pointer is the last resort for one that names its callee.
  auto IsNamed = [](const StmtNode *N) { return calleeOf(*N->S) != nullptr; };
  if (Callee && llvm::any_of(Candidates, IsNamed))
    llvm::erase_if(Candidates, std::not_fn(IsNamed));
  if (Candidates.size() <= 1)
    return Candidates.empty() ? nullptr : Candidates.front();

  // Within one macro, only their order tells the nodes apart. Those that were
  // folded have no instruction, and constants are the first to be folded.
  Ordinal Position = ordinalOf(I);
  if (Position.Count < Candidates.size() && Kind != Call)
    llvm::erase_if(Candidates, [&](const StmtNode *N) {
      return cast<Expr>(N->S)->isEvaluatable(Definition.getASTContext());
    });
  if (Position.Count != Candidates.size())
    return nullptr;
  auto *Wanted = Candidates.begin() + Position.Index;
  std::nth_element(
      Candidates.begin(), Wanted, Candidates.end(),
      [](const StmtNode *A, const StmtNode *B) { return A->Rank < B->Rank; });
  return *Wanted;
}

std::vector<BodyIndex::Group>
BodyIndex::operationsWithoutCode(const llvm::Function &F) const {
  const SourceManager &SM = Definition.getASTContext().getSourceManager();
  std::map<std::pair<Place, Operation>, Group> Groups;
  for (const StmtNode &N : Nodes) {
    Operation Kind = operationOf(*N.S);
    if (!llvm::is_contained(
            {Divide, Remainder, ShiftLeft, ShiftRight, Subscript}, Kind))
      continue;
    Group &Alike = Groups[{Place(SM, cast<Expr>(N.S)->getExprLoc()), Kind}];
    Alike.Nodes.push_back(&N);
    ++Alike.Missing;
  }
  for (const Instruction &I : llvm::instructions(F))
    if (Operation Kind = operationOf(I))
      if (auto Found = Groups.find({Place(I.getDebugLoc().get()), Kind});
          Found != Groups.end() && --Found->second.Missing == 0)
        Groups.erase(Found);
  auto Left = llvm::make_second_range(Groups);
  return {Left.begin(), Left.end()};
}
