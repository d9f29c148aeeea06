//===- Inlining.cpp - Makes the checks of models sites --------------------===//

#include "Inlining.h"
#include "../BodyIndex.h"
#include "Flattener.h"
#include "Preconditions.h"
#include "refute/Basic/Containers.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/AST/StmtCXX.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include <set>

using namespace clang;
using namespace refute;

using llvm::CallBase;

namespace {

class Inliner {
public:
  Inliner(Generator &Lowered, const ModelSource &Models,
          llvm::function_ref<bool(const FunctionDecl &)> IsBound)
      : Lowered(Lowered), M(Lowered.module()), Classes(Lowered.classes()),
        Models(Models), IsBound(IsBound),
        Flat([this](const llvm::Function &F) { return mayChange(F); }) {}

  void run();

private:
  const FunctionDecl *declOf(const llvm::Function &F) const {
    return dyn_cast_or_null<FunctionDecl>(Lowered.declOf(F));
  }
  bool mayChange(const llvm::Function &F) const;
  const CxxClass *classOf(const FunctionDecl &F);
  ContainerField fieldAt(const CallBase &Load);
  void lowerPrimitives();
  void assumePreconditions(llvm::Function &Member, const FunctionDecl &F);
  bool isInRangeFor(const CallBase &Call);
  void inlineEverywhere(llvm::Function &Member, const FunctionDecl &F);
  void markResult(llvm::Function &Member, const FunctionDecl &F);
  void removeUnused();

  Generator &Lowered;
  llvm::Module &M;
  CxxClasses &Classes;
  const ModelSource &Models;
  llvm::function_ref<bool(const FunctionDecl &)> IsBound;
  Flattener Flat;
  llvm::SetVector<llvm::Function *> Changed;
  /// The iterators that are a pointer.
  llvm::SmallPtrSet<const llvm::Type *, 8> Iterators;
  /// Where the `for` loops over a range have their colons.
  llvm::DenseMap<const llvm::Function *, std::set<Place>> Colons;
};

} // namespace

/// Of the library's own code, only what has no branch is worth a look.
bool Inliner::mayChange(const llvm::Function &F) const {
  const FunctionDecl *D = declOf(F);
  if (!D || isUsers(*D))
    return false;
  if (IsBound(*D) || Models.contains(*D) || F.getName().starts_with(TwinPrefix))
    return true;
  return isStandard(*D) && llvm::none_of(F, [](const llvm::BasicBlock &Block) {
           return llvm::succ_size(&Block) > 1 &&
                  !isa<llvm::InvokeInst>(Block.back());
         });
}

/// The known class that \p F belongs to, or is an operator on; or null.
const CxxClass *Inliner::classOf(const FunctionDecl &F) {
  if (const CXXRecordDecl *Owner = ownerOf(F)) {
    const CxxClass *Kind = Classes.find(Owner);
    return Kind && Kind->Layout != CxxLayout::Stream ? Kind : nullptr;
  }
  if (!IsBound(F) && (!F.isOverloadedOperator() || !isStandard(F)))
    return nullptr;
  const CxxClass *First = Classes.find(F.getParamDecl(0)->getType());
  if (First && First->Layout == CxxLayout::Stream && !IsBound(F))
    return nullptr;
  return First ? First : Classes.find(F.getReturnType());
}

/// How a reproducer can write \p Type; empty if a part of it has no name.
static std::string spellingOf(const ASTContext &Context, QualType Type) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name = Type.getAsString(Policy);
  return Name.find("(lambda ") == std::string::npos &&
                 Name.find("(unnamed ") == std::string::npos
             ? Name
             : "";
}

/// The model that has such a load is made for the container's class.
ContainerField Inliner::fieldAt(const CallBase &Load) {
  auto Role = static_cast<ContainerField::RoleType>(
      cast<llvm::ConstantInt>(Load.getArgOperand(1))->getZExtValue());
  if (Role == ContainerField::Link)
    return {Role, ContainerField::Chain, 0, ""};
  const ASTContext &Context = Lowered.context();
  QualType Container = firstArgument(*ownerOf(*declOf(*Load.getFunction())));
  QualType Element = elementOf(*Container->getAsCXXRecordDecl());
  uint64_t Unit = Element->isIncompleteType()
                      ? 0
                      : Context.getTypeSizeInChars(Element).getQuantity();
  CxxLayout Layout = Classes.find(Container)->Layout;
  if (Layout != CxxLayout::Chain)
    return {Role,
            Layout == CxxLayout::String ? ContainerField::String
                                        : ContainerField::Vector,
            Unit, ""};
  return {Role, ContainerField::Chain, Unit,
          llvm::MDString::get(M.getContext(), spellingOf(Context, Container))
              ->getString()};
}

/// Replaces each call of \p Name by the value that \p Emit puts before it.
static void
lower(llvm::Module &M, StringRef Name,
      llvm::function_ref<llvm::Value *(CallBase &, llvm::IRBuilder<> &)> Emit) {
  llvm::Function *F = M.getFunction(Name);
  if (!F)
    return;
  for (llvm::User *U : llvm::make_early_inc_range(F->users())) {
    auto &Call = cast<CallBase>(*U);
    llvm::IRBuilder<> Builder(&Call);
    llvm::Value *Result = Emit(Call, Builder);
    if (!Call.use_empty())
      Call.replaceAllUsesWith(Result);
    Call.eraseFromParent();
  }
  F->eraseFromParent();
}

void Inliner::lowerPrimitives() {
  SmallVector<llvm::BasicBlock *> Decided;
  lower(M, "__model_is_relocatable",
        [&](CallBase &Call, llvm::IRBuilder<> &Builder) {
          Decided.push_back(Call.getParent());
          return Builder.getInt1(Classes.isRelocatable(
              firstArgument(*ownerOf(*declOf(*Call.getFunction())))));
        });
  for (llvm::BasicBlock *Block : Decided) {
    llvm::ConstantFoldTerminator(Block);
    llvm::EliminateUnreachableBlocks(*Block->getParent());
  }
  for (StringRef Name : {"__model_pick_size", "__model_pick_address"})
    lower(M, Name, [](CallBase &Call, llvm::IRBuilder<> &Builder) {
      return Builder.CreateSelect(Call.getArgOperand(0), Call.getArgOperand(1),
                                  Call.getArgOperand(2));
    });
  for (StringRef Name : {"__model_load_size", "__model_load_address"})
    lower(M, Name, [&](CallBase &Call, llvm::IRBuilder<> &Builder) {
      llvm::LoadInst *Load =
          Builder.CreateLoad(Call.getType(), Call.getArgOperand(0));
      fieldAt(Call).attachTo(*Load);
      return Load;
    });
}

static void markFieldStores(llvm::Function &Model) {
  for (llvm::Instruction &I : llvm::instructions(Model)) {
    auto *Field = isa<llvm::StoreInst>(I)
                      ? dyn_cast<llvm::GetElementPtrInst>(I.getOperand(1))
                      : nullptr;
    auto *Class =
        Field ? dyn_cast<llvm::StructType>(Field->getSourceElementType())
              : nullptr;
    if (Class && Class->hasName() &&
        llvm::is_contained(
            {"Block", "Chain", "Link"},
            Class->getName().split("::").second.split('.').first))
      markFieldStore(I);
  }
}

/// Whether the compiler makes \p Call for a loop over a range.
bool Inliner::isInRangeFor(const CallBase &Call) {
  auto [Known, IsNew] = Colons.try_emplace(Call.getFunction());
  std::deque<StmtNode> Nodes;
  if (IsNew)
    appendNodes(declOf(*Call.getFunction())->getBody(), Nodes);
  for (const StmtNode &N : Nodes)
    if (const auto *Loop = dyn_cast<CXXForRangeStmt>(N.S))
      Known->second.emplace(Lowered.context().getSourceManager(),
                            Loop->getColonLoc());
  return Known->second.contains(Place(Call.getDebugLoc().get()));
}

/// `std::vector::front` or `std::sort`, with no template arguments.
static std::string shortName(const FunctionDecl &F, const CxxClass *Kind) {
  if (std::string Name = Kind ? "" : algorithmName(F); !Name.empty())
    return Name;
  if (!Kind && !ownerOf(F))
    return "std::" + F.getNameAsString();
  std::string Class =
      Kind ? Kind->Shown.str() : "std::" + ownerOf(F)->getNameAsString();
  return isa<CXXConstructorDecl>(F)
             ? Class
             : Class + "::" +
                   (isa<CXXDestructorDecl>(F) ? "destructor"
                                              : F.getNameAsString());
}

/// Records at the user's calls that nothing checks what \p Member requires.
void Inliner::assumePreconditions(llvm::Function &Member,
                                  const FunctionDecl &F) {
  for (llvm::User *U : Member.users()) {
    auto *Call = dyn_cast<CallBase>(U);
    const FunctionDecl *Caller = Call ? declOf(*Call->getFunction()) : nullptr;
    if (!Caller || !isUsers(*Caller) || isInRangeFor(*Call))
      continue;
    llvm::IRBuilder<> Builder(Call);
    llvm::CallInst *Mark = Builder.CreateCall(
        M.getOrInsertFunction("__model_assume", Builder.getVoidTy()));
    Mark->setDoesNotThrow();
    Mark->addFnAttr(llvm::Attribute::get(M.getContext(), MemberAttribute,
                                         shortName(F, classOf(F))));
  }
}

void Inliner::inlineEverywhere(llvm::Function &Member, const FunctionDecl &F) {
  const CxxClass &Kind = *classOf(F);
  if (!Flat.flatten(Member))
    return;
  for (llvm::User *U : llvm::make_early_inc_range(Member.users()))
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &Member) {
      // A landing pad gets phis when a model is flattened.
      if (auto *Invoke = dyn_cast<llvm::InvokeInst>(Call);
          Invoke && !Invoke->getUnwindDest()->phis().empty())
        continue;
      Changed.insert(Call->getFunction());
      Flattener::inlineCall(*Call);
    }
  if (const CXXRecordDecl *Class = ownerOf(F);
      Class &&
      (Kind.Layout == CxxLayout::Pointer || Kind.Layout == CxxLayout::Cursor))
    Iterators.insert(CodeGen::convertTypeForMemory(
        Lowered.internals(), Lowered.context().getCanonicalTagType(Class)));
}

/// A member that returns a reference to an element has checked its index.
void Inliner::markResult(llvm::Function &Member, const FunctionDecl &F) {
  auto *Return = dyn_cast<llvm::ReturnInst>(Member.back().getTerminator());
  CxxLayout Layout = classOf(F)->Layout;
  QualType Element = F.getReturnType().getNonReferenceType();
  if (!Return || !F.getReturnType()->isReferenceType() ||
      Element->isIncompleteType() ||
      !llvm::is_contained({CxxLayout::Vector, CxxLayout::String,
                           CxxLayout::Chain, CxxLayout::Cursor,
                           CxxLayout::View},
                          Layout) ||
      isa<llvm::Argument>(Return->getReturnValue()))
    return;
  llvm::IRBuilder<> Builder(Return);
  auto *Address = llvm::GetElementPtrInst::CreateInBounds(
      Builder.getInt8Ty(), Return->getReturnValue(), Builder.getInt32(0), "",
      Return->getIterator());
  markElement(*Address,
              Lowered.context().getTypeSizeInChars(Element).getQuantity());
  Return->setOperand(0, Address);
}

/// Most of the models' functions have been inlined.
void Inliner::removeUnused() {
  for (bool HasRemoved = true; std::exchange(HasRemoved, false);)
    for (llvm::Function &F : llvm::make_early_inc_range(M))
      if (const FunctionDecl *D =
              F.use_empty() && !F.isDeclaration() ? declOf(F) : nullptr;
          D && !isUsers(*D) && !D->isImplicit() && F.isDiscardableIfUnused() &&
          (isStandard(*D) || mayChange(F))) {
        Changed.remove(&F);
        F.eraseFromParent();
        HasRemoved = true;
      }
}

void Inliner::run() {
  lowerPrimitives();
  SmallVector<std::pair<llvm::Function *, const FunctionDecl *>> Members;
  SmallVector<llvm::Function *> Helpers;
  for (llvm::Function &Symbol : M) {
    const FunctionDecl *F = declOf(Symbol);
    if (!F || isUsers(*F))
      continue;
    if (Models.contains(*F))
      markFieldStores(*Helpers.emplace_back(&Symbol));
    else if (!Symbol.hasFnAttribute(UnmodelledAttribute) &&
             hasUncheckedPrecondition(*F, IsBound(*F)))
      assumePreconditions(Symbol, *F);
    if (classOf(*F))
      Members.emplace_back(&Symbol, F);
  }

  for (auto [Member, F] : Members) {
    if (!IsBound(*F))
      continue;
    Flat.flatten(*Member);
    auto Name = llvm::Attribute::get(M.getContext(), MemberAttribute,
                                     shortName(*F, classOf(*F)));
    for (llvm::Instruction &I : llvm::instructions(*Member))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->addFnAttr(Name);
    markResult(*Member, *F);
  }
  for (llvm::Function *Helper : Helpers)
    if (!Flat.flatten(*Helper))
      Helper->addFnAttr(TrustedAttribute);
  for (auto [Member, F] : Members)
    inlineEverywhere(*Member, *F);
  removeUnused();

  lower(M, "__model_touch", [](CallBase &Call, llvm::IRBuilder<> &Builder) {
    llvm::LLVMContext &Context = Call.getContext();
    llvm::LoadInst *Load =
        Builder.CreateLoad(Builder.getInt8Ty(), Call.getArgOperand(0));
    Load->setMetadata(MemberAttribute,
                      llvm::MDNode::get(Context, llvm::MDString::get(
                                                     Context, memberOf(Call))));
    return Load;
  });
  for (llvm::Function *F : Changed) {
    Flattener::tidy(*F);
    SmallVector<llvm::AllocaInst *> Locals;
    for (llvm::Instruction &I : F->getEntryBlock())
      if (auto *Local = dyn_cast<llvm::AllocaInst>(&I);
          Local && Iterators.contains(Local->getAllocatedType()))
        Locals.push_back(Local);
    for (llvm::AllocaInst *Local : Locals)
      Flattener::unwrap(*Local);
  }
}

void refute::inlineModels(
    Generator &Lowered, const ModelSource &Models,
    llvm::function_ref<bool(const FunctionDecl &)> IsBound) {
  Inliner(Lowered, Models, IsBound).run();
}
