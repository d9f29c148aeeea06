//===- Classes.cpp - Recognises the library's classes ---------------------===//

#include "Classes.h"
#include "../BodyIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using namespace refute;

static constexpr CxxClass AllClasses[] = {
#define REFUTE_CXX_CLASS(Id, Name, Layout, Model, Shown)                       \
  {Name, CxxLayout::Layout, Model, Shown},
#include "refute/Basic/CxxLibrary.inc"
};

static const NamedDecl *lookUp(const DeclContext &In, StringRef Name) {
  DeclContextLookupResult Found =
      In.lookup(&In.getParentASTContext().Idents.get(Name));
  return Found.empty() ? nullptr : Found.front();
}

/// Macros would tell too, but preprocessed input has none.
CxxClasses::CxxClasses(const ASTContext &Context) : Context(Context) {
  if (!Context.getLangOpts().CPlusPlus ||
      !Context.getTargetInfo().getCXXABI().isItaniumFamily())
    return;
  const DeclContext &Unit = *Context.getTranslationUnitDecl();
  const auto *Std = dyn_cast_or_null<NamespaceDecl>(lookUp(Unit, "std"));
  if (!Std)
    return;
  if (lookUp(*Std, "__libcpp_is_constant_evaluated"))
    Library = LibCxx;
  // In its debug mode, libstdc++ wraps each container in another.
  else if (lookUp(Unit, "__gnu_cxx") && !lookUp(*Std, "__cxx1998"))
    Library = LibStdCxx;
}

bool refute::isStandard(const Decl &D) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(In))
      Outermost = Namespace;
  return Outermost &&
         llvm::is_contained({"std", "__gnu_cxx"}, Outermost->getName()) &&
         D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

const CXXRecordDecl *refute::ownerOf(const FunctionDecl &F) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    return Method->getParent();
  return dyn_cast<CXXRecordDecl>(F.getLexicalDeclContext());
}

QualType refute::firstArgument(const CXXRecordDecl &Class) {
  return cast<ClassTemplateSpecializationDecl>(Class)
      .getTemplateArgs()[0]
      .getAsType();
}

QualType refute::elementOf(const CXXRecordDecl &Class) {
  const auto *Alias =
      dyn_cast_or_null<TypedefNameDecl>(lookUp(Class, "value_type"));
  return Alias ? Alias->getUnderlyingType().getCanonicalType() : QualType();
}

/// Whether each template argument of \p Class after the first is a class of the
/// library's with one of \p Names.
static bool hasUsualArguments(const ClassTemplateSpecializationDecl &Class,
                              ArrayRef<StringRef> Names) {
  return llvm::all_of(Class.getTemplateArgs().asArray().drop_front(),
                      [&](const TemplateArgument &Argument) {
                        const CXXRecordDecl *Given =
                            Argument.getAsType()->getAsCXXRecordDecl();
                        return Given && Given->isInStdNamespace() &&
                               llvm::is_contained(Names, Given->getName());
                      });
}

const CxxClass *
CxxClasses::recognise(const ClassTemplateSpecializationDecl &Class) {
  const CxxClass *Found = llvm::find_if(
      AllClasses, [&](const CxxClass &C) { return C.Name == Class.getName(); });
  const auto *In = dyn_cast<NamespaceDecl>(Class.getDeclContext());
  if (Found == std::end(AllClasses) || !In || !isStandard(Class) ||
      Class.isDependentType() ||
      !(In->isStdNamespace() ||
        llvm::is_contained({"__detail", "__gnu_cxx"}, In->getName())))
    return nullptr;
  bool Fits = true;
  if (Found->Layout == CxxLayout::Vector)
    Fits = !firstArgument(Class)->isBooleanType() &&
           hasUsualArguments(Class, {"allocator"});
  // The old string of libstdc++ is a single pointer.
  else if (Found->Layout == CxxLayout::String)
    Fits = Context.hasSameType(firstArgument(Class), Context.CharTy) &&
           hasUsualArguments(Class, {"char_traits", "allocator"}) &&
           In->isInline();
  else if (Found->Layout == CxxLayout::Pointer)
    Fits = firstArgument(Class)->isPointerType();
  return Fits ? Found : nullptr;
}

const CxxClass *CxxClasses::find(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || !hasLibrary())
    return nullptr;
  auto [Entry, IsNew] = Known.try_emplace(Instance);
  if (IsNew)
    Entry->second = recognise(*Instance);
  return Entry->second;
}

bool CxxClasses::usesInternals(const FunctionDecl &F) {
  std::deque<StmtNode> Nodes;
  appendNodes(F.getBody(), Nodes);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      appendNodes(Initializer->getInit(), Nodes);
  return llvm::any_of(Nodes, [&](const StmtNode &N) {
    const auto *Member = dyn_cast<MemberExpr>(N.S);
    if (!Member)
      return false;
    QualType Object = Member->getBase()->IgnoreImpCasts()->getType();
    const CXXRecordDecl *Class = Member->isArrow()
                                     ? Object->getPointeeCXXRecordDecl()
                                     : Object->getAsCXXRecordDecl();
    const CxxClass *Kind = find(Class);
    const ValueDecl *Used = Member->getMemberDecl();
    return Kind && Kind->isReplaced() &&
           (!isa<CXXMethodDecl>(Used) || Used->getAccess() != AS_public ||
            !find(cast<CXXMethodDecl>(Used)->getParent()));
  });
}

bool CxxClasses::isRelocatable(QualType Type) {
  Type = Context.getBaseElementType(Type);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || Type.isTriviallyCopyableType(Context))
    return true;
  if (const CxxClass *Kind = find(Class);
      Kind && (Kind->isReplaced() || Kind->Layout == CxxLayout::Owner))
    return true;
  auto IsRelocatable = [&](const auto &Part) {
    return isRelocatable(Part.getType());
  };
  return llvm::none_of(
             Class->methods(),
             [](const CXXMethodDecl *Method) {
               const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
               return Method->isUserProvided() &&
                      (Constructor ? Constructor->isCopyOrMoveConstructor()
                                   : isa<CXXDestructorDecl>(Method));
             }) &&
         llvm::all_of(Class->bases(), IsRelocatable) &&
         llvm::all_of(llvm::make_pointee_range(Class->fields()), IsRelocatable);
}

bool CxxClasses::holdsString(QualType Type) {
  const CXXRecordDecl *Class =
      Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return false;
  if (const CxxClass *Kind = find(Class); Kind && Kind->isReplaced())
    return Kind->Layout == CxxLayout::String;
  auto Holds = [&](const auto &Part) { return holdsString(Part.getType()); };
  return llvm::any_of(Class->bases(), Holds) ||
         llvm::any_of(llvm::make_pointee_range(Class->fields()), Holds);
}
