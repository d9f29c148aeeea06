//===- DisabledAsserts.cpp - Asserts that are switched off ----------------===//

#include "DisabledAsserts.h"
#include "Spans.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;
using Assert = DisabledAsserts::Assert;

static bool dropsArguments(const MacroInfo &Macro) {
  return llvm::none_of(Macro.tokens(), [&](const Token &T) {
    return Macro.getParameterNum(T.getIdentifierInfo()) >= 0;
  });
}

/// Whether \p Macro at most mentions its arguments, as `(void)sizeof(x)` does.
static bool onlyMentionsArguments(const MacroInfo &Macro) {
  return llvm::all_of(Macro.tokens(), [&](const Token &T) {
    // `while (1);` is how a bare-metal assert fails.
    if (T.is(tok::numeric_constant))
      return !T.getLiteralData() || *T.getLiteralData() == '0';
    if (T.is(tok::kw_while))
      return Macro.tokens().front().is(tok::kw_do);
    if (T.is(tok::identifier))
      return Macro.getParameterNum(T.getIdentifierInfo()) >= 0;
    return T.isOneOf(tok::l_paren, tok::r_paren, tok::l_brace, tok::r_brace,
                     tok::semi, tok::comma, tok::exclaim, tok::ampamp,
                     tok::less, tok::greater, tok::kw_void, tok::kw_sizeof,
                     tok::kw_static_cast, tok::kw_do, tok::kw_if,
                     tok::kw_false);
  });
}

/// Whether \p Macro is named like an assert, but can't fail.
static bool isIdleAssert(StringRef Name, const MacroInfo &Macro) {
  if (Name.contains_insensitive("assert"))
    return dropsArguments(Macro) || onlyMentionsArguments(Macro);
  // `DCHECK_EQ`, but not `CHECK_LOG`.
  return (Name.ends_with("CHECK") ||
          Name.take_front(Name.size() - 2).ends_with("CHECK_") ||
          Name.contains_insensitive("expects") ||
          Name.contains_insensitive("require") ||
          Name.contains_insensitive("precondition")) &&
         dropsArguments(Macro);
}

namespace {

/// Takes a macro for a disabled assert if it is defined under a test of
/// `NDEBUG`, or is named like an assert and does nothing.
class Watcher : public PPCallbacks {
public:
  Watcher(const SourceManager &SM, std::vector<Assert> &Found)
      : SM(SM), Found(Found) {}

  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    noteTest(Name, Macro);
  }
  void If(SourceLocation, SourceRange, ConditionValueKind) override { open(); }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    noteTest(Name, Macro);
    open();
  }
  void Ifndef(SourceLocation Loc, const Token &Name,
              const MacroDefinition &Macro) override {
    Ifdef(Loc, Name, Macro);
  }
  void Elif(SourceLocation, SourceRange, ConditionValueKind,
            SourceLocation) override {
    if (std::exchange(TestsNow, false) && !Open.empty())
      Open.back() = true;
  }
  void Endif(SourceLocation, SourceLocation) override {
    if (!Open.empty())
      Open.pop_back();
  }

  void MacroDefined(const Token &, const MacroDirective *Directive) override {
    if (!Open.empty() && Open.back())
      ForRelease.insert(Directive->getMacroInfo());
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *Arguments) override;

private:
  void noteTest(const Token &Name, const MacroDefinition &Macro) {
    if (!Macro || !Name.getIdentifierInfo()->isStr("NDEBUG"))
      return;
    TestsNow = true;
    UserTests |= !SM.isInSystemHeader(Name.getLocation());
  }

  void open() {
    Open.push_back(std::exchange(TestsNow, false) ||
                   (!Open.empty() && Open.back()));
  }

  bool isDisabledAssert(StringRef Name, const MacroInfo &Macro) {
    auto [Known, IsNew] = IsDisabled.try_emplace(&Macro);
    if (IsNew)
      Known->second = ForRelease.contains(&Macro) || isIdleAssert(Name, Macro);
    return Known->second;
  }

  const SourceManager &SM;
  std::vector<Assert> &Found;
  /// For each open conditional, whether NDEBUG decides it or one around it.
  SmallVector<bool> Open;
  llvm::SmallPtrSet<const MacroInfo *, 8> ForRelease;
  llvm::DenseMap<const MacroInfo *, bool> IsDisabled;
  bool TestsNow = false, UserTests = false;
};

} // namespace

void Watcher::MacroExpands(const Token &Name, const MacroDefinition &Macro,
                           SourceRange, const MacroArgs *Arguments) {
  if (!Arguments)
    return noteTest(Name, Macro);
  if (!isDisabledAssert(Name.getIdentifierInfo()->getName(),
                        *Macro.getMacroInfo()) ||
      SM.isInSystemHeader(Name.getLocation()))
    return;
  Assert &Use = Found.emplace_back();
  Use.Loc = SM.getExpansionLoc(Name.getLocation());
  // A project may test NDEBUG once, and define its own switch.
  Use.FollowsNDebug = UserTests || ForRelease.contains(Macro.getMacroInfo()) ||
                      Name.getIdentifierInfo()->isStr("assert");
  for (unsigned I = 0; I < Arguments->getNumMacroArguments(); ++I)
    for (const Token *T = Arguments->getUnexpArgument(I); T->isNot(tok::eof);
         ++T)
      if (T->is(tok::identifier))
        Use.Names.push_back(T->getIdentifierInfo()->getName());
}

void DisabledAsserts::watch(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Watcher>(PP.getSourceManager(), Found));
}

ArrayRef<Assert> DisabledAsserts::in(const FunctionDecl &F) {
  if (Found.empty() || !F.getBody())
    return {};
  if (std::exchange(Sorted, Found.size()) != Found.size())
    llvm::sort(Found, [](const Assert &A, const Assert &B) {
      return std::tie(A.Loc, A.Names) < std::tie(B.Loc, B.Names);
    });
  CharSourceRange Body = F.getASTContext().getSourceManager().getExpansionRange(
      F.getBody()->getSourceRange());
  ArrayRef<Assert> All = Found;
  All = {llvm::partition_point(
             All, [&](const Assert &A) { return A.Loc < Body.getBegin(); }),
         All.end()};
  return All.take_while(
      [&](const Assert &A) { return A.Loc <= Body.getEnd(); });
}

/// The name in the source of the variable that is emitted as \p Local.
static StringRef variableName(const llvm::AllocaInst &Local) {
  // A parameter is `name.addr`, and the second of one name has a number.
  return Local.getName().split('.').first.rtrim("0123456789");
}

void refute::standIn(ArrayRef<Assert> Asserts, const SourceManager &SM,
                     llvm::Function &F) {
  if (Asserts.empty() || F.empty())
    return;
  llvm::StringMap<SmallVector<llvm::AllocaInst *, 1>> Locals;
  for (llvm::Instruction &I : F.getEntryBlock())
    if (auto *Local = dyn_cast<llvm::AllocaInst>(&I))
      Locals[variableName(*Local)].push_back(Local);
  llvm::FunctionCallee Unknown = F.getParent()->getOrInsertFunction(
      refute::diag::DisabledAssert,
      llvm::FunctionType::get(llvm::Type::getVoidTy(F.getContext()), true));
  auto &Declared = *cast<llvm::Function>(Unknown.getCallee());
  Declared.setDoesNotAccessMemory();
  Declared.setDoesNotThrow();

  auto Position = llvm::inst_begin(F);
  for (const Assert &A : Asserts) {
    Place From(SM, A.Loc);
    Position = std::find_if(Position, llvm::inst_end(F), [&](auto &I) {
      Place At(I.getDebugLoc().get());
      return At.File == From.File && !(At < From) &&
             !isa<llvm::PHINode, llvm::AllocaInst>(I) && !I.isEHPad();
    });
    if (Position == llvm::inst_end(F))
      return;
    SmallVector<llvm::Value *> Values;
    auto Pass = [&](StringRef Name) {
      for (llvm::AllocaInst *Local : Locals.lookup(Name.rtrim("0123456789"))) {
        llvm::Type *Type = Local->getAllocatedType();
        Values.push_back(
            Type->isAggregateType()
                ? cast<llvm::Value>(Local)
                : new llvm::LoadInst(Type, Local, "", Position->getIterator()));
      }
    };
    Pass("this");
    llvm::for_each(A.Names, Pass);
    if (!Values.empty())
      llvm::CallInst::Create(Unknown, Values, "", Position->getIterator())
          ->setDebugLoc(Position->getDebugLoc());
  }
}
