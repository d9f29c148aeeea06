//===- Synthesis.cpp - Code for the private module alone ------------------===//

#include "Synthesis.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Annotation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

static StringRef symbolOf(Marker Callee) {
  switch (Callee) {
  case Marker::Failure:
    return "__refute_require_failed";
  case Marker::SwitchedOffFailure:
    return "refute.switched.off";
  case Marker::Annotation:
    return "refute.annotation";
  case Marker::ConditionStart:
    return "refute.condition.start";
  case Marker::ConditionEnd:
    return "refute.condition.end";
  case Marker::UncheckedAssert:
    return refute::diag::DisabledAssert;
  case Marker::Undefined:
    return "refute.undefined";
  case Marker::Index:
    return "refute.index";
  case Marker::Storage:
    return "refute.storage";
  }
  llvm_unreachable("unknown marker");
}

static QualType typeOf(ASTContext &Context, Marker Callee) {
  FunctionProtoType::ExtProtoInfo Info;
  if (Callee == Marker::Annotation) {
    Info.Variadic = true;
    Info.ExtInfo = Info.ExtInfo.withNoReturn(true);
    return Context.getFunctionType(Context.VoidTy, {}, Info);
  }
  Info.Variadic = Callee == Marker::UncheckedAssert;
  Info.ExtInfo = Info.ExtInfo.withNoReturn(
      Callee == Marker::Failure || Callee == Marker::SwitchedOffFailure);
  if (Callee != Marker::Index && Callee != Marker::Storage)
    return Context.getFunctionType(Context.VoidTy, {}, Info);
  QualType Number = Context.LongLongTy;
  QualType Yielded = Callee == Marker::Index ? Number : Context.VoidPtrTy;
  return Context.getFunctionType(Yielded, {Yielded, Number}, Info);
}

Expr *refute::makeCall(ASTContext &Context, Marker Callee, SourceLocation Loc,
                       ArrayRef<Expr *> Arguments) {
  DeclContext *Scope = Context.getTranslationUnitDecl();
  if (Context.getLangOpts().CPlusPlus)
    Scope = LinkageSpecDecl::Create(Context, Scope, Loc, Loc,
                                    LinkageSpecLanguageIDs::C, false);
  QualType Type = typeOf(Context, Callee);
  FunctionDecl *F = FunctionDecl::Create(Context, Scope, Loc, Loc,
                                         &Context.Idents.get(symbolOf(Callee)),
                                         Type, nullptr, SC_None);
  SmallVector<ParmVarDecl *, 2> Parameters;
  for (QualType P : Type->castAs<FunctionProtoType>()->param_types())
    Parameters.push_back(ParmVarDecl::Create(Context, F, Loc, Loc, nullptr, P,
                                             nullptr, SC_None, nullptr));
  F->setParams(Parameters);
  F->addAttr(NoThrowAttr::CreateImplicit(Context));
  Expr *Name =
      DeclRefExpr::Create(Context, {}, {}, F, false, Loc, Type, VK_LValue);
  Expr *Address = ImplicitCastExpr::Create(
      Context, Context.getPointerType(Type), CK_FunctionToPointerDecay, Name,
      nullptr, VK_PRValue, {});
  return CallExpr::Create(Context, Address, Arguments, F->getReturnType(),
                          VK_PRValue, Loc, {});
}

bool refute::isCallOf(const Stmt &S, Marker Callee) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  return F && F->getIdentifier() && F->getName() == symbolOf(Callee);
}

bool refute::isFailureMarker(const llvm::CallBase &Call) {
  return Call.getCalledOperand()->getName() == symbolOf(Marker::Failure);
}

Expr *refute::makeUnless(ASTContext &Context, Expr *Condition, Expr *Otherwise,
                         SourceLocation Loc) {
  Expr *Zero = IntegerLiteral::Create(
      Context, Context.MakeIntValue(0, Context.IntTy), Context.IntTy, Loc);
  Expr *Nothing = ImplicitCastExpr::Create(Context, Context.VoidTy, CK_ToVoid,
                                           Zero, nullptr, VK_PRValue, {});
  return new (Context)
      ConditionalOperator(Condition, Loc, Nothing, Loc, Otherwise,
                          Context.VoidTy, VK_PRValue, OK_Ordinary);
}

Expr *refute::makeComma(ASTContext &Context, Expr *First, Expr *Second,
                        SourceLocation Loc) {
  return BinaryOperator::Create(Context, First, Second, BO_Comma,
                                Second->getType(), Second->getValueKind(),
                                Second->getObjectKind(), Loc, {});
}

/// Replaces each call of \p Callee in \p M by what \p Emit puts before it.
static void replaceCalls(
    llvm::Module &M, Marker Callee,
    llvm::function_ref<void(llvm::CallInst &, llvm::IRBuilder<> &)> Emit) {
  llvm::Function *F = M.getFunction(symbolOf(Callee));
  if (!F)
    return;
  for (llvm::User *U : llvm::make_early_inc_range(F->users())) {
    auto *Call = cast<llvm::CallInst>(U);
    llvm::IRBuilder<> Builder(Call);
    Emit(*Call, Builder);
    Call->eraseFromParent();
  }
  F->eraseFromParent();
}

/// Marks the code after \p Start, a call of Marker::ConditionStart, up to the
/// end of the condition. Cleanups and handlers are the program's own.
static void markCondition(llvm::CallInst &Start) {
  llvm::SmallSetVector<llvm::Instruction *, 32> Met;
  Met.insert(&Start);
  for (unsigned Next = 0; Next != Met.size(); ++Next) {
    llvm::Instruction *I = Met[Next];
    const auto *Call = dyn_cast<llvm::CallInst>(I);
    if (I->isEHPad() || (Call && Call->getCalledOperand()->getName() ==
                                     symbolOf(Marker::ConditionEnd)))
      continue;
    Annotation{Annotation::Condition}.mark(*I);
    if (!I->isTerminator())
      Met.insert(I->getNextNode());
    else
      for (llvm::BasicBlock *Successor : llvm::successors(I))
        Met.insert(&Successor->front());
  }
}

void refute::lowerMarkers(llvm::Module &M) {
  if (llvm::Function *F = M.getFunction(symbolOf(Marker::UncheckedAssert))) {
    F->setDoesNotAccessMemory();
    F->addFnAttr(UncheckedAssertAttribute);
  }
  replaceCalls(M, Marker::SwitchedOffFailure, [&](auto &Call, auto &Builder) {
    llvm::CallInst *Failure = Builder.CreateCall(
        M.getOrInsertFunction(symbolOf(Marker::Failure), Call.getFunctionType(),
                              Call.getCalledFunction()->getAttributes()));
    Failure->setAttributes(Call.getAttributes().addFnAttribute(
        M.getContext(), SwitchedOffAttribute));
  });
  replaceCalls(M, Marker::ConditionStart,
               [](auto &Call, auto &) { markCondition(Call); });
  replaceCalls(M, Marker::ConditionEnd, [](auto &, auto &) {});
  // A claim ends as an assert does. An assumption leaves only `unreachable`.
  replaceCalls(M, Marker::Annotation, [&](auto &Call, auto &Builder) {
    Annotation Stated = {static_cast<Annotation::KindType>(
        cast<llvm::ConstantInt>(Call.getArgOperand(0))->getZExtValue())};
    llvm::getConstantStringInfo(Call.getArgOperand(1), Stated.Text);
    llvm::Instruction *End = Call.getNextNode();
    if (Stated.Kind != Annotation::Assumption) {
      llvm::CallInst *Failure = Builder.CreateCall(M.getOrInsertFunction(
          symbolOf(Marker::Failure), Call.getCalledFunction()->getAttributes(),
          Builder.getVoidTy()));
      Failure->setDoesNotReturn();
      End = Failure;
    }
    End->setDebugLoc(Call.getDebugLoc());
    Stated.mark(*End);
  });
  // No proof gets past a use of poison.
  replaceCalls(M, Marker::Undefined, [](auto &, auto &Builder) {
    Builder.CreateFreeze(llvm::PoisonValue::get(Builder.getInt8Ty()));
  });
  replaceCalls(M, Marker::Storage, [](auto &Call, auto &Builder) {
    uint64_t Size =
        cast<llvm::ConstantInt>(Call.getArgOperand(1))->getZExtValue();
    Builder.CreateLoad(Builder.getInt8Ty(),
                       Builder.CreateConstGEP1_64(Builder.getInt8Ty(),
                                                  Call.getArgOperand(0),
                                                  Size - 1));
    Call.replaceAllUsesWith(Call.getArgOperand(0));
  });
  // The lane of a vector is a subscript that the engine checks.
  replaceCalls(M, Marker::Index, [](auto &Call, auto &Builder) {
    auto *Lanes = llvm::FixedVectorType::get(
        Builder.getInt8Ty(),
        cast<llvm::ConstantInt>(Call.getArgOperand(1))->getZExtValue());
    Builder.Insert(llvm::ExtractElementInst::Create(
        llvm::Constant::getNullValue(Lanes), Call.getArgOperand(0)));
    Call.replaceAllUsesWith(Call.getArgOperand(0));
  });
}

Stmt *BodyEdits::exchange(Slot Where, Stmt *New) {
  if (auto **Child = dyn_cast<Stmt **>(Where))
    return std::exchange(*Child, New);
  auto *F = cast<FunctionDecl *>(Where);
  Stmt *Old = F->getBody();
  F->setBody(New);
  return Old;
}

void BodyEdits::commit() {
  for (auto [Where, New] : Pending.takeVector())
    Originals.emplace_back(Where, exchange(Where, New));
}

BodyEdits::~BodyEdits() {
  for (auto [Where, Old] : llvm::reverse(Originals))
    exchange(Where, Old);
}
