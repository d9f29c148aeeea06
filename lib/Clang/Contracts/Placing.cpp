//===- Placing.cpp - Puts the code of checkers where it holds -------------===//

#include "../Generator.h"
#include "../Signatures.h"
#include "../Synthesis.h"
#include "Contracts.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Evaluator.h"

using namespace clang;
using namespace refute;

using llvm::CallBase;
using llvm::Instruction;
using llvm::Value;

namespace {

/// An object with invariants that a function takes, returns or names.
struct Subject {
  /// Its address is the global, or else the argument, or else the result.
  llvm::GlobalVariable *Global = nullptr;
  std::optional<unsigned> ArgNo = std::nullopt;
  /// What goes before the name of a member: `p->` or `r.`.
  std::string Prefix;
  ArrayRef<RecordInvariant> Invariants = {};
  bool MayBeNull = false;
  bool HoldsBefore = true, HoldsAfter = true;
  /// Whether the function has promised not to change it.
  bool IsConst = false;
};

/// Where a function starts or ends, as it or a caller sees that.
struct Position {
  Instruction *Before;
  SmallVector<Value *> Arguments;
  Value *Result = nullptr;
};

} // namespace

namespace refute {

/// Places the contract of one function.
class ContractPlacer {
public:
  ContractPlacer(Contracts &All, const FunctionDecl &F, llvm::Function &Target,
                 const Contract &Own)
      : All(All), F(F), Target(Target), Own(Own),
        HiddenAfterThis(All.Lowered.takesVTT(F, Target)) {}

  /// Adds the parameters and the result that point to objects with invariants.
  void addParameters(TypeTable &Types);
  /// \p Broken, which may be null, does not hold when the program starts.
  void addGlobal(llvm::GlobalVariable &G, const VarDecl &Variable,
                 const RecordInvariant *Broken);
  void place();

private:
  void addSubject(Subject S, QualType Object, const Decl *Key);
  llvm::Function &symbolOf(const FunctionDecl &Checker);
  SmallVector<Value *> shared(ArrayRef<Value *> Arguments) const;
  void callBefore(const FunctionDecl &Checker, CallBase &Call);
  bool copy(llvm::Function &Checker, ArrayRef<Value *> Arguments,
            Instruction &Before, std::optional<Annotation> As);
  void copyInvariants(const Subject &S, const Position &At,
                      Annotation::KindType Kind);
  bool copyEnd(const Position &At, bool IsCaller);
  void copyStart(llvm::Function &Into, ArrayRef<Value *> Arguments);
  void checkThrows(ArrayRef<Value *> Arguments);

  Contracts &All;
  const FunctionDecl &F;
  llvm::Function &Target;
  const Contract &Own;
  /// Whether the second argument of Target is none of its parameters.
  bool HiddenAfterThis;
  SmallVector<Subject, 2> Subjects;
};

} // namespace refute

void ContractPlacer::addSubject(Subject S, QualType Object, const Decl *Key) {
  S.Invariants = All.invariantsOf(Object);
  if (S.Invariants.empty())
    return;
  S.IsConst =
      Object.isConstQualified() &&
      llvm::none_of(S.Invariants, std::mem_fn(&RecordInvariant::ReadsMutable));
  S.HoldsBefore &= !llvm::is_contained(Own.Initializes, Key);
  S.HoldsAfter &= !llvm::is_contained(Own.Destroys, Key);
  Subjects.push_back(std::move(S));
}

void ContractPlacer::addParameters(TypeTable &Types) {
  std::vector<SourceParameter> Parameters =
      parametersOf(F, Target, All.Lowered, Types);
  size_t HasThis = Parameters.size() - F.getNumParams();
  for (auto [Index, Passed] : llvm::enumerate(Parameters)) {
    if (Passed.Pieces.size() != 1 || Passed.IsIndirect)
      continue;
    Subject S = {.ArgNo = Passed.Pieces[0].ArgNo, .Prefix = Passed.Name + "->"};
    if (Index < HasThis) {
      S.HoldsBefore = !isa<CXXConstructorDecl>(F);
      S.HoldsAfter = !isa<CXXDestructorDecl>(F);
      addSubject(S, cast<CXXMethodDecl>(F).getThisType()->getPointeeType(),
                 nullptr);
      continue;
    }
    const ParmVarDecl &Parameter = *F.getParamDecl(Index - HasThis);
    S.MayBeNull = Parameter.getType()->isPointerType();
    if (!S.MayBeNull)
      S.Prefix = Passed.Name + ".";
    if (S.MayBeNull || Parameter.getType()->isReferenceType())
      addSubject(S, Parameter.getType()->getPointeeType(),
                 objectOf(Parameter, F));
  }
  if (QualType Result = F.getReturnType(); Result->isPointerType())
    addSubject({.Prefix = F.getNameAsString() + "()->",
                .MayBeNull = true,
                .HoldsBefore = false},
               Result->getPointeeType().getUnqualifiedType(), &F);
}

/// The code of \p Checker, whose statements become part of the function's.
llvm::Function &ContractPlacer::symbolOf(const FunctionDecl &Checker) {
  All.Statements[F.getCanonicalDecl()].insert(Checker.getBody());
  return *All.Lowered.symbolOf(Checker);
}

/// Those of \p Arguments, which are for Target, that are its parameters.
SmallVector<Value *> ContractPlacer::shared(ArrayRef<Value *> Arguments) const {
  SmallVector<Value *> Values;
  for (auto [A, Given] : llvm::zip(Target.args(), Arguments))
    if (!A.hasStructRetAttr() && !(HiddenAfterThis && A.getArgNo() == 1))
      Values.push_back(Given);
  return Values;
}

/// Calls \p Checker before \p Before. Null if \p Arguments don't fit.
static llvm::CallInst *call(llvm::Function &Checker,
                            ArrayRef<Value *> Arguments, Instruction &Before) {
  if (!llvm::equal(Checker.getFunctionType()->params(),
                   llvm::map_range(Arguments, std::mem_fn(&Value::getType))))
    return nullptr;
  auto *Call =
      llvm::CallInst::Create(&Checker, Arguments, "", Before.getIterator());
  Call->setAttributes(Checker.getAttributes());
  Call->setCallingConv(Checker.getCallingConv());
  return Call;
}

/// A failure in \p Checker is then reported as a precondition that \p Call
/// breaks.
void ContractPlacer::callBefore(const FunctionDecl &Checker, CallBase &Call) {
  if (llvm::CallInst *Check = call(
          symbolOf(Checker), shared(SmallVector<Value *>(Call.args())), Call))
    Check->setDebugLoc(Call.getDebugLoc());
}

/// Copies the code of \p Checker to before \p Before. Returns whether it could.
bool ContractPlacer::copy(llvm::Function &Checker, ArrayRef<Value *> Arguments,
                          Instruction &Before, std::optional<Annotation> As) {
  llvm::DISubprogram *Scope = Before.getFunction()->getSubprogram();
  llvm::CallInst *Call = Scope ? call(Checker, Arguments, Before) : nullptr;
  if (!Call)
    return false;
  Call->setDebugLoc(llvm::DILocation::get(Before.getContext(), 0, 0, Scope));
  if (As)
    for (Instruction &I : llvm::instructions(Checker))
      As->mark(I);
  llvm::InlineFunctionInfo Inlined;
  if (!llvm::InlineFunction(*Call, Inlined, /*MergeAttributes=*/false, nullptr,
                            /*InsertLifetime=*/false)
           .isSuccess()) {
    Call->eraseFromParent();
    return false;
  }
  // What is left of a failed assert is the `unreachable` after its handler.
  if (As && As->Kind == Annotation::Guarantee)
    for (CallBase *Inner : Inlined.InlinedCallSites)
      if (isFailureMarker(*Inner))
        Inner->eraseFromParent();
  return true;
}

/// The text of \p Stated for the object that \p S names.
static std::string textFor(const RecordInvariant &Stated, const Subject &S) {
  std::string Object = S.Prefix + Stated.Members;
  if (StringRef(Stated.Text).contains("self->"))
    return llvm::join(llvm::split(Stated.Text, "self->"), Object);
  if (Object == "this->")
    return Stated.Text;
  return message(refute::diag::InCallee, Stated.Text,
                 StringRef(Object).rtrim("->."));
}

void ContractPlacer::addGlobal(llvm::GlobalVariable &G, const VarDecl &Variable,
                               const RecordInvariant *Broken) {
  Subject S = {.Global = &G, .Prefix = Variable.getNameAsString() + "."};
  addSubject(S, Variable.getType(), objectOf(Variable, F));
  if (Broken)
    All.Objections.try_emplace(F.getCanonicalDecl(),
                               message(refute::diag::BrokenAtStart,
                                       Variable.getNameAsString(),
                                       textFor(*Broken, S)));
}

void ContractPlacer::copyInvariants(const Subject &S, const Position &At,
                                    Annotation::KindType Kind) {
  Value *Object = S.Global  ? S.Global
                  : S.ArgNo ? At.Arguments[*S.ArgNo]
                            : At.Result;
  if (!Object || !Object->getType()->isPointerTy())
    return;
  Instruction *Before = At.Before;
  if (S.MayBeNull) {
    // With null on the left, this does not count as a test by the user.
    auto *Test = new llvm::ICmpInst(
        Before->getIterator(), llvm::CmpInst::ICMP_NE,
        llvm::Constant::getNullValue(Object->getType()), Object);
    Annotation{Annotation::NullTest}.mark(*Test);
    Before = llvm::SplitBlockAndInsertIfThen(Test, Before->getIterator(),
                                             /*Unreachable=*/false);
    Annotation{Annotation::NullTest}.mark(*Test->getNextNode());
    Test->getNextNode()->setDebugLoc({});
  }
  for (const RecordInvariant &Stated : S.Invariants) {
    Value *Part = Object;
    if (Stated.Offset) {
      llvm::IRBuilder<> Builder(Before);
      Part = Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Object,
                                                Stated.Offset);
    }
    copy(symbolOf(*Stated.Checker), Part, *Before,
         Annotation{Kind, textFor(Stated, S), Target.getName()});
  }
}

/// Lets the postconditions that were just copied into \p Into read \p Result.
static void bindResult(llvm::Function &Into, Value *Result) {
  llvm::Function *Marker = Into.getParent()->getFunction(ResultFunction);
  if (!Marker || !Result)
    return;
  for (llvm::User *U : llvm::make_early_inc_range(Marker->users())) {
    auto *Call = dyn_cast<llvm::CallInst>(U);
    if (!Call || Call->getFunction() != &Into || !Annotation::of(*Call))
      continue;
    llvm::IRBuilder<> Builder(Call);
    // A `bool` has more bits in memory.
    Value *Stored = Result;
    if (Result->getType()->isIntegerTy())
      Stored = Builder.CreateZExt(
          Result, Builder.getIntNTy(Into.getDataLayout().getTypeAllocSizeInBits(
                      Result->getType())));
    auto *Slot =
        new llvm::AllocaInst(Stored->getType(), 0, "", Into.front().begin());
    Builder.CreateStore(Stored, Slot);
    Call->replaceAllUsesWith(Slot);
    Call->eraseFromParent();
  }
}

/// Asserts what holds at the end of the function, or assumes it in a caller.
/// Returns whether that was possible.
bool ContractPlacer::copyEnd(const Position &At, bool IsCaller) {
  bool IsWhole = true;
  for (const Assertion &Stated : Own.Ensures) {
    IsWhole &= copy(
        symbolOf(*Stated.Checker), shared(At.Arguments), *At.Before,
        Annotation{IsCaller ? Annotation::Guarantee : Annotation::Postcondition,
                   Stated.Text, Target.getName()});
    bindResult(*At.Before->getFunction(), At.Result);
  }
  // Unknown code may change even a const object, as far as a proof can tell.
  for (const Subject &S : Subjects)
    if (S.HoldsAfter && (!S.IsConst || Target.empty()))
      copyInvariants(
          S, At, IsCaller ? Annotation::Guarantee : Annotation::ExitInvariant);
  return IsWhole;
}

static Instruction &startOf(llvm::Function &F) {
  return *F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

void ContractPlacer::copyStart(llvm::Function &Into,
                               ArrayRef<Value *> Arguments) {
  Position Start = {&startOf(Into), SmallVector<Value *>(Arguments)};
  for (const Subject &S : Subjects)
    if (S.HoldsBefore)
      copyInvariants(S, Start, Annotation::EntryInvariant);
}

/// Asserts the invariants at each `throw` that leaves the function at once,
/// before the exception is built: its constructor is mostly unknown code.
void ContractPlacer::checkThrows(ArrayRef<Value *> Arguments) {
  SmallVector<Instruction *> Starts;
  for (Instruction &I : llvm::instructions(Target))
    if (auto *Call = dyn_cast<llvm::CallInst>(&I);
        Call && Call->getCalledOperand()->getName() == "__cxa_throw")
      if (auto *Allocation = dyn_cast<llvm::CallInst>(Call->getArgOperand(0)))
        Starts.push_back(Allocation);
  for (Instruction *Start : Starts)
    for (const Subject &S : Subjects)
      if (S.HoldsBefore && S.HoldsAfter && !S.IsConst)
        copyInvariants(S, {Start, SmallVector<Value *>(Arguments)},
                       Annotation::ExitInvariant);
}

/// The first instruction after \p Call has returned.
static Instruction &continuationOf(CallBase &Call) {
  auto *Invoke = dyn_cast<llvm::InvokeInst>(&Call);
  if (!Invoke)
    return *Call.getNextNode();
  llvm::BasicBlock *Next = Invoke->getNormalDest();
  if (!Next->getSinglePredecessor())
    Next = llvm::SplitEdge(Invoke->getParent(), Next);
  return *Next->getFirstInsertionPt();
}

void ContractPlacer::place() {
  if (Subjects.empty() && Own.Requires.empty() && Own.Ensures.empty())
    return;
  SmallVector<CallBase *> Calls;
  for (llvm::Use &U : Target.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U) &&
        !All.Checked.contains(All.Lowered.madeFor(*Call->getFunction())))
      Calls.push_back(Call);

  bool IsEndChecked = true;
  SmallVector<Value *> Arguments(llvm::make_pointer_range(Target.args()));
  if (!Target.empty()) {
    SmallVector<llvm::ReturnInst *> Returns;
    for (llvm::BasicBlock &Block : Target)
      if (auto *Return = dyn_cast<llvm::ReturnInst>(&Block.back()))
        Returns.push_back(Return);
    for (llvm::ReturnInst *Return : Returns)
      IsEndChecked &= copyEnd({Return, Arguments, Return->getReturnValue()},
                              /*IsCaller=*/false);
    IsEndChecked &= Target.getSubprogram() != nullptr;
    checkThrows(Arguments);
    // Each goes before the last, so the invariants come first.
    for (const FunctionDecl *Checker : Own.Requires)
      copy(symbolOf(*Checker), shared(Arguments), startOf(Target), {});
    copyStart(Target, Arguments);
  } else if (Own.StandIn) {
    llvm::Function &StandIn = symbolOf(*Own.StandIn);
    SmallVector<Value *> Shared = shared(Arguments);
    for (Value *&A : Arguments) {
      size_t ArgNo = llvm::find(Shared, A) - Shared.begin();
      A = ArgNo < StandIn.arg_size() ? StandIn.getArg(ArgNo) : nullptr;
    }
    copyStart(StandIn, Arguments);
  }

  for (CallBase *Call : Calls) {
    if (Own.StandIn && Target.empty())
      callBefore(*Own.StandIn, *Call);
    if (Target.empty() || Target.isInterposable())
      for (const FunctionDecl *Checker : Own.Requires)
        callBefore(*Checker, *Call);
    if (IsEndChecked && (!Subjects.empty() || !Own.Ensures.empty()) &&
        Call->getFunctionType() == Target.getFunctionType() &&
        !Call->doesNotReturn() && Call->getFunction()->getSubprogram())
      copyEnd({&continuationOf(*Call), SmallVector<Value *>(Call->args()),
               Call->getType()->isVoidTy() ? nullptr : Call},
              /*IsCaller=*/true);
  }
}

/// Whether the invariants hold where \p F starts and ends. They need not for a
/// helper, which its callers may use in the middle of a change.
static bool keepsInvariants(const FunctionDecl &F, const llvm::Function &Symbol,
                            const Definitions &Unit) {
  FunctionRole Role = Unit.roleOf(F);
  if (Role != FunctionRole::Helper)
    return Role == FunctionRole::Entry;
  // A private constructor makes an object like any other.
  return isa<CXXConstructorDecl>(F) ||
         (F.getAccess() != AS_private &&
          (Symbol.use_empty() || Symbol.hasAddressTaken()));
}

/// The functions that name \p G, and those that call them.
static SmallVector<const llvm::Function *> reachersOf(llvm::GlobalVariable &G) {
  SmallVector<const llvm::Function *> Functions;
  llvm::SmallSetVector<const Value *, 16> Reaching;
  Reaching.insert(&G);
  for (unsigned I = 0; I != Reaching.size(); ++I) {
    const auto *F = dyn_cast<llvm::Function>(Reaching[I]);
    if (F)
      Functions.push_back(F);
    for (const llvm::Use &U : Reaching[I]->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (F && !(Call && Call->isCallee(&U)))
        continue;
      if (const auto *User = dyn_cast<Instruction>(U.getUser()))
        Reaching.insert(User->getFunction());
      else if (isa<llvm::ConstantExpr>(U.getUser()))
        Reaching.insert(U.getUser());
    }
  }
  return Functions;
}

/// An invariant that the first value of \p G is not known to meet, if no code
/// is there to set \p G up. Else null.
const RecordInvariant *Contracts::brokenAtStart(llvm::GlobalVariable &G,
                                                const VarDecl &Variable) {
  auto Initializes = [&](const Contract &Of) {
    return llvm::is_contained(Of.Initializes, Variable.getCanonicalDecl());
  };
  auto Constructs = [](const llvm::Function *F) {
    return F->getName().starts_with("__cxx_global_var_init");
  };
  if (!G.hasDefinitiveInitializer() ||
      llvm::any_of(reachersOf(G), Constructs) ||
      llvm::any_of(llvm::make_second_range(OfFunctions), Initializes))
    return nullptr;
  llvm::IRBuilder<> Builder(G.getContext());
  for (const RecordInvariant &Stated : invariantsOf(Variable.getType())) {
    SmallVector<llvm::Constant *, 1> Part = {
        cast<llvm::Constant>(Builder.CreateConstInBoundsGEP1_64(
            Builder.getInt8Ty(), &G, Stated.Offset))};
    // It gives up at the call of the assert's handler.
    llvm::Evaluator Machine(G.getDataLayout(), /*TLI=*/nullptr);
    llvm::Constant *Result = nullptr;
    if (!Machine.EvaluateFunction(Lowered.symbolOf(*Stated.Checker), Result,
                                  Part))
      return &Stated;
  }
  return nullptr;
}

void Contracts::apply(const Definitions &Unit) {
  IsModuleComplete = true;
  if (Checked.empty())
    return;
  llvm::Module &M = Lowered.module();
  for (llvm::Function &Symbol : M)
    if (Checked.contains(Lowered.madeFor(Symbol)))
      Symbol.setLinkage(llvm::GlobalValue::InternalLinkage);

  TypeTable Types(Actions.getASTContext(), Lowered.classes());
  std::deque<ContractPlacer> Placers;
  llvm::DenseMap<const llvm::Function *, ContractPlacer *> Keeping;
  for (llvm::Function &Symbol : M) {
    const auto *F = dyn_cast_or_null<FunctionDecl>(Lowered.madeFor(Symbol));
    auto Own = F ? OfFunctions.find(F->getCanonicalDecl()) : OfFunctions.end();
    if (Own == OfFunctions.end())
      continue;
    ContractPlacer &Placer =
        Placers.emplace_back(*this, *F, Symbol, Own->second);
    if (!HasHeader || !keepsInvariants(*F, Symbol, Unit))
      continue;
    Placer.addParameters(Types);
    Keeping[&Symbol] = &Placer;
  }
  for (llvm::GlobalVariable &G : M.globals()) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(Lowered.madeFor(G));
    if (!Variable || G.isConstant() || G.isThreadLocal() ||
        Variable->isStaticLocal() || invariantsOf(Variable->getType()).empty())
      continue;
    const RecordInvariant *Broken = brokenAtStart(G, *Variable);
    for (const llvm::Function *Reacher : reachersOf(G))
      if (ContractPlacer *Placer = Keeping.lookup(Reacher))
        Placer->addGlobal(G, *Variable, Broken);
  }
  for (ContractPlacer &Placer : Placers)
    Placer.place();

  // What is only there to be copied would else be checked for its own sake.
  for (llvm::Function &Symbol : llvm::make_early_inc_range(M))
    if (Symbol.use_empty() && Checked.contains(Lowered.madeFor(Symbol)))
      Symbol.eraseFromParent();
}
