//===- ConstArguments.cpp - Pointers that unknown code only reads ---------===//

#include "ConstArguments.h"
#include "BodyIndex.h"
#include "Generator.h"
#include "refute/Basic/Host.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

/// For each pointer or reference that a function of type \p T is given, whether
/// it is to const. The object of a method comes first.
static SmallVector<bool> constTargets(QualType T, bool HasObject) {
  const auto *Prototype = T.isNull() ? nullptr : T->getAs<FunctionProtoType>();
  SmallVector<bool> IsConst;
  if (!Prototype)
    return IsConst;
  if (HasObject)
    IsConst.push_back(Prototype->isConst());
  for (QualType Parameter : Prototype->param_types())
    if (Parameter->isPointerOrReferenceType())
      IsConst.push_back(Parameter->getPointeeType().isConstQualified());
  return IsConst;
}

static SmallVector<bool> constTargets(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return constTargets(F.getType(),
                      Method && Method->isImplicitObjectMemberFunction());
}

static SmallVector<bool> constTargets(const CallExpr &Call) {
  if (const FunctionDecl *Callee = Call.getDirectCallee())
    return constTargets(*Callee);
  const Expr *Callee = Call.getCallee();
  return isa<CXXMemberCallExpr>(Call)
             ? constTargets(Expr::findBoundMemberType(Callee), true)
             : constTargets(Callee->getType()->getPointeeType(), false);
}

/// A struct may travel as pointers too. If the two lists differ for that, it is
/// not known which argument is which, and any may be the one to const.
static void mark(llvm::CallBase &Call, ArrayRef<bool> IsConst) {
  if (!llvm::is_contained(IsConst, true))
    return;
  SmallVector<unsigned> Pointers;
  for (auto [ArgNo, T] : llvm::enumerate(Call.getFunctionType()->params()))
    if (T->isPointerTy() && !Call.isByValArgument(ArgNo) &&
        !Call.paramHasAttr(ArgNo, llvm::Attribute::StructRet))
      Pointers.push_back(ArgNo);
  for (auto [Index, ArgNo] : llvm::enumerate(Pointers))
    if (Pointers.size() != IsConst.size() || IsConst[Index])
      Call.addParamAttr(
          ArgNo, llvm::Attribute::get(Call.getContext(), ConstTargetAttribute));
}

void refute::markConstArguments(const Generator &Lowered) {
  for (llvm::Function &F : Lowered.module()) {
    std::optional<BodyIndex> Body;
    for (llvm::Instruction &I : llvm::instructions(F)) {
      auto *Call = dyn_cast<llvm::CallBase>(&I);
      if (!Call || llvm::none_of(Call->args(), [](const llvm::Value *Given) {
            return Given->getType()->isPointerTy() &&
                   !isa<llvm::Constant>(Given);
          }))
        continue;
      const llvm::Function *Callee = Call->getCalledFunction();
      if (Callee && (!Callee->isDeclaration() || Callee->isIntrinsic()))
        continue;
      const auto *Named =
          dyn_cast_or_null<FunctionDecl>(Lowered.declOf(Callee ? *Callee : F));
      if (Named && Callee) {
        mark(*Call, constTargets(*Named));
      } else if (Named && Named->hasBody()) {
        if (!Body)
          Body.emplace(*Named->getDefinition());
        if (const StmtNode *N = Body->nodeFor(I, nullptr);
            N && isa<CallExpr>(N->S))
          mark(*Call, constTargets(cast<CallExpr>(*N->S)));
      }
    }
  }
}
