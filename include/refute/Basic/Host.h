//===- Host.h - What a front end tells the engine ---------------*- C++ -*-===//
//
// The engine reads IR. What only the source can tell (names, types, ranges,
// macro origins, suppressions) it asks of the host that lowered the module.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_BASIC_HOST_H
#define REFUTE_BASIC_HOST_H

#include "refute/Basic/Checks.h"
#include "refute/Basic/Source.h"
#include "refute/Basic/Verdict.h"
#include <optional>

namespace llvm {
class CallBase;
class Function;
class GlobalVariable;
class Instruction;
} // namespace llvm

namespace refute {

/// Who can call a function, and whether the user wrote it.
enum class FunctionRole : uint8_t {
  /// The user's, and other code can call it.
  Entry,
  /// The user's, but static, in an anonymous namespace, private or a lambda.
  Helper,
  /// From a system header, or made by the compiler. It gets no verdict, and a
  /// failure inside it is reported at the user's call.
  Library
};

/// Marks a helper that code outside the module may call too, so that its
/// verdict has to hold for all arguments.
inline constexpr llvm::StringLiteral UnseenCallersAttribute =
    "refute-unseen-callers";

/// Marks a pointer parameter that is declared as a buffer. With the value
/// "ARGNO,UNIT" it holds UNIT bytes times the IR argument number ARGNO; with
/// "-1,BYTES" it holds BYTES bytes.
inline constexpr llvm::StringLiteral HoldsAttribute = "refute-holds";

/// Marks an argument, in a call of unknown code, whose parameter is a pointer
/// or a reference to const.
inline constexpr llvm::StringLiteral ConstTargetAttribute = "refute-const";

/// Marks a parameter that points to constant bytes or characters.
inline constexpr llvm::StringLiteral BytesAttribute = "refute-bytes";

/// Marks the declaration of a function that is proved not to fail, whatever it
/// is given.
inline constexpr llvm::StringLiteral ProvedAttribute = "refute-proved";

/// Marks the function whose calls stand for switched-off asserts that can't be
/// checked. It is handed what they name, and has no effect: the program makes
/// no such call.
inline constexpr llvm::StringLiteral UncheckedAssertAttribute =
    "refute-unchecked-assert";

/// Marks a call of an assert handler that the program makes only if it is built
/// with its asserts switched on.
inline constexpr llvm::StringLiteral SwitchedOffAttribute =
    "refute-switched-off";

/// Marks an intrinsic that begins or ends the life of a variable at a place
/// that may not be exact. It can rule out a proof, but no witness rests on it.
inline constexpr llvm::StringLiteral InexactAttribute = "refute-inexact";

/// On a local variable, a node that holds its name.
inline constexpr llvm::StringLiteral VariableMetadata = "refute.variable";

/// A division, shift or subscript that the front end has worked out by itself,
/// and that is safe.
struct ConstantSite {
  Check Kind = {};
  SourceSpan Span;
};

/// Where an obligation is reported.
struct SiteFacts {
  SourceSpan Span;
  /// The source text of the divisor, count or index; may be empty.
  std::string OperandText;
  /// Whether the operator comes from the body of a macro.
  bool InMacro = false;
  /// Whether the user switched this check off here.
  bool Suppressed = false;
  /// Whether the host gives a warning of its own for this fault.
  bool HostWarns = false;
};

struct AssertFacts {
  SourceSpan Span;
  /// The asserted condition as written.
  std::string Text;
  /// The terminators that evaluate the condition: none for `assert(0)`, several
  /// for `assert(a && b)`.
  llvm::SmallVector<const llvm::Instruction *, 2> Tests;
};

/// One outcome of a test that the user wrote in an `if`, a loop, a `case` or an
/// assert. Each operand of `&&` and `||` that has a branch is its own test.
struct ConditionFacts {
  SourceSpan Span;
  /// What holds on this edge: `x < 5`, `!(x < 5)` or `kind == 3`.
  std::string Text;
  /// The keyword of the statement, or the assert, that the test belongs to.
  SourcePoint Statement;
  bool InAssert = false;
  /// Whether the edge leads straight into an arm (then, else, body or case, but
  /// not `default`) that has statements in it.
  bool EntersArm = false;
  /// Differs between two tests if this build leaves out code between them.
  unsigned Section = 0;
};

/// What it takes to write an assert at the start of a function's body.
struct AssertPlace {
  /// The white space between the brace and the first statement.
  std::string Indentation = " ";
  /// None if the file has `assert` already.
  std::optional<Note::Insertion> Include;
};

/// How to compile a module's source again.
struct BuildFacts {
  /// The source file, and the folder to compile in. Both are absolute.
  std::string Source, Directory;
  bool IsCxx = false;
  /// The flags of Clang's driver that bear on what the source means.
  std::vector<std::string> Flags;
};

/// The facts about one module. Answers never change. Only `role` and
/// `isAssert` are asked often; the rest may be computed on demand.
class Host {
public:
  virtual ~Host();

  /// \p F has a body.
  virtual FunctionRole role(const llvm::Function &F) = 0;

  /// \p F may be a declaration.
  virtual const SourceFunction &function(const llvm::Function &F) = 0;

  virtual SourceVariable variable(const llvm::GlobalVariable &G) = 0;

  /// \p I is an operator, a subscript, a memory access, a call or a branch.
  virtual SiteFacts site(const llvm::Instruction &I, Check C) = 0;

  /// Whether \p Call, which does not return and is no known assert handler, is
  /// the failing end of a macro that tests a condition. \p Aborts tells that
  /// the callee is known to abort or trap, not to exit, throw or jump.
  virtual bool isAssert(const llvm::CallBase &Call, bool Aborts) = 0;

  /// The assert that calls \p Handler when it fails.
  virtual AssertFacts assertion(const llvm::CallBase &Handler) = 0;

  /// The condition under which \p Terminator goes to its successor number
  /// \p Successor. None if it can't take part in a dead branch: it comes from
  /// a macro body, `?:` or the compiler, depends on a template parameter, on
  /// `sizeof` or on the limits of a type, or the input is preprocessed.
  virtual std::optional<ConditionFacts>
  condition(const llvm::Instruction &Terminator, unsigned Successor) = 0;

  /// The variable or member at whose start an argument of a call, given by its
  /// number, points. Without a name if there is none.
  virtual SourceVariable argumentTarget(const llvm::CallBase &, unsigned) {
    return {};
  }

  /// The sites of the function for which the module has no instruction.
  virtual std::vector<ConstantSite> constantSites(const llvm::Function &) {
    return {};
  }

  /// The function has a BodyStart.
  virtual AssertPlace assertPlace(const llvm::Function &) { return {}; }

  /// None if the module does not come from a file of C or C++.
  virtual std::optional<BuildFacts> build() { return std::nullopt; }
};

} // namespace refute

#endif
