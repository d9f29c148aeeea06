//===- Lowering.cpp - Lowers one routine to LLVM IR -----------------------===//

#include "Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace refute::ek9 {

std::string oneLine(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return join(Words, " ");
}

void Lowering::run() {
  // The entry block holds only the slots, so more can be added at any time.
  Anchor = BasicBlock::Create(F.getContext(), "", &F);
  B.SetInsertPoint(Anchor);
  enter(makeBlock());
  NextIdentity = allocate(B.getInt64Ty());
  B.CreateStore(B.getInt64(0), NextIdentity);
  receiveArguments();
  // The initialisers of fields are not followed.
  if (R.isConstructor())
    forgetFields();
  if (R.Result)
    lowerDeclaration(*R.Result);
  for (const Stmt *S : R.Body)
    lower(*S);
  returnResults();
  EliminateUnreachableBlocks(F);
}

void Lowering::receiveArguments() {
  Argument *Next = F.arg_begin() + R.isMethod();
  for (Variable *Parameter : R.Parameters) {
    if (!Parameter->Ty.isScalar())
      continue;
    Scalar S = {Next++, Next++};
    S.Value->setName(Parameter->Name);
    S.IsUnset->setName(Parameter->Name + ".unset");
    assume(isAllowed(S, Parameter->Ty));
    declare(*Parameter);
    write(*Parameter, S);
    setIdentity(*Parameter, nullptr);
  }
  flag(LoweredModule::SharedFlag)->setName(".shared");
  flag(LoweredModule::UnmetFlag)->setName(".unmet");
}

void Lowering::returnResults() {
  SmallVector<Value *> Results;
  auto Add = [&](Scalar S) {
    if (S)
      Results.append({S.Value, S.IsUnset});
  };
  if (R.Result)
    Add(read(*R.Result, R.Name));
  for (const Variable *P : R.Parameters)
    if (R.Does.Mutates[P->Index])
      Add(P->IsReassigned ? unknown(P->Ty, {P->Name}) : read(*P, P->Name));
  if (Results.empty()) {
    B.CreateRetVoid();
    return;
  }
  Value *All = Constant::getNullValue(F.getReturnType());
  for (auto [Position, Part] : enumerate(Results))
    All = B.CreateInsertValue(All, Part, Position);
  B.CreateRet(All);
}

Value *Lowering::allocate(llvm::Type *Ty, const Twine &Name) {
  return new AllocaInst(Ty, 0, Name, F.front().getTerminator()->getIterator());
}

void Lowering::enter(BasicBlock *Next) {
  if (!B.GetInsertBlock()->getTerminator())
    B.CreateBr(Next);
  Next->insertInto(&F);
  B.SetInsertPoint(Next);
}

void Lowering::when(Value *Condition, function_ref<void()> Then) {
  if (Condition == B.getFalse())
    return;
  BasicBlock *Taken = makeBlock(), *End = makeBlock();
  B.CreateCondBr(Condition, Taken, End);
  enter(Taken);
  Then();
  enter(End);
}

CallInst *Lowering::call(Function &Callee, ArrayRef<Value *> Arguments,
                         Site From) {
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  // The parameters of a dynamic function may be written in another file.
  StringRef Text = R.Owner->Module->File.text();
  if (From.Caret.begin() >= Text.begin() && From.Caret.end() <= Text.end())
    Out.record(*Call, std::move(From));
  return Call;
}

void Lowering::assume(Value *Condition) {
  if (Condition != B.getTrue())
    B.CreateAssumption(Condition);
}

void Lowering::throwException() {
  if (Handler) {
    B.CreateBr(Handler);
    return;
  }
  B.CreateCall(&Out.declare("__refute_leave", "throw",
                            FunctionType::get(B.getVoidTy(), false)))
      ->setDoesNotReturn();
  B.CreateUnreachable();
}

void Lowering::mayThrow(StringRef About, function_ref<void()> Before) {
  if (!Handler)
    return;
  // A witness may assume that it does not throw, but not that it does.
  Value *May = unknown(B.getInt1Ty(), {About, /*IsFree=*/true}, " throws");
  when(B.CreateAnd(May, unknown(B.getInt1Ty(), {About}, " throws")), [&] {
    if (Before)
      Before();
    throwException();
  });
}

Value *Lowering::isAllowed(Scalar S, Type Ty) {
  SaveAndRestore Subject(Constrained, B.known(S.Value));
  Value *Holds = B.isFinite(S.Value);
  for (const Construct *C = Ty.Definition; C; C = C->Parent)
    if (C->Value && C->Value->How == Meaning::Modelled)
      Holds =
          B.CreateAnd(Holds, B.isTrue(lowerAs(*C->Value, {TypeKind::Boolean})));
  return B.CreateOr(S.IsUnset, Holds);
}

void Lowering::enforceConstraint(Scalar S, Type Ty) {
  if (Ty.Definition)
    when(B.CreateNot(isAllowed(S, Ty)), [&] { throwException(); });
}

} // namespace refute::ek9
