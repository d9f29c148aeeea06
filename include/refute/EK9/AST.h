//===- AST.h - The syntax tree of EK9 ---------------------------*- C++ -*-===//
//
// The parser builds the tree, and the later phases fill in the fields that are
// marked as theirs. Forms that differ only in spelling share a node: a `switch`
// is a chain of tests, and a dynamic function is an object with one routine.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_EK9_AST_H
#define REFUTE_EK9_AST_H

#include "refute/EK9/SourceFile.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace refute::ek9 {

struct Construct;
struct Expr;
struct ParsedModule;
struct Routine;
struct Stmt;

using Block = std::vector<Stmt *>;

/// `name` or `a.b::name`.
struct QualifiedName {
  llvm::StringRef Module, Name;
};

/// A type as written. It has no name if it is to be inferred.
struct TypeName {
  QualifiedName Name;
  /// The only argument of a generic type, if that is a plain name.
  QualifiedName Element;
};

enum class TypeKind : uint8_t {
  /// Could be any type, a number included.
  Unknown,
  Integer,
  Float,
  Boolean,
  /// A built-in type that neither keeps nor changes what it is given.
  Plain,
  /// A built-in type that keeps what it is given, such as `List`.
  Container,
  /// A class, record, trait, component, enumeration or function.
  Object
};

struct Type {
  TypeKind Kind = TypeKind::Unknown;
  /// What a `for` over the container yields.
  TypeKind Element = TypeKind::Unknown;
  /// The user's definition of an object's type, or of a constrained type.
  const Construct *Definition = nullptr;

  bool isNumber() const {
    return Kind == TypeKind::Integer || Kind == TypeKind::Float;
  }
  /// Whether values of the type are modelled.
  bool isScalar() const { return isNumber() || Kind == TypeKind::Boolean; }
  bool operator==(const Type &) const = default;
};

/// A set of variables that may refer to the same object.
struct AliasSet {
  /// The place in the source from which on other objects may hold the same one;
  /// null if they never do.
  const char *EscapesAt = nullptr;
  unsigned Size = 1;
  bool HasParameter = false;
  bool IsMutated = false;
};

struct Variable {
  enum KindType : uint8_t { Local, Parameter, Field };

  KindType Kind = Local;
  /// Empty for a variable that the parser made.
  llvm::StringRef Name;
  TypeName Written;
  Expr *Initialiser = nullptr;
  /// Whether it was declared with `?`, or a type alone, and has no object yet.
  bool StartsEmpty = false;

  // Resolution.
  Type Ty;
  bool IsReassigned = false;
  /// The position of a parameter in its routine, or of a field in its object.
  unsigned Index = 0;

  // Sharing.
  Variable *Leader = nullptr;
  /// Only a leader's is meaningful.
  AliasSet Set;

  Variable &leader();
  AliasSet &aliases() { return leader().Set; }
};

enum class Operator : uint8_t {
  /// One that is not modelled for any type.
  Other,
  Add,
  Sub,
  Mul,
  Div,
  Mod,
  Rem,
  And,
  Or,
  Xor,
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  Compare,
  Not,
  Negate,
  Abs,
  Promote,
  IsSet,
  IsEmpty,
  InRange,
  Increment,
  Decrement,
  Copy,
  Merge,
  /// `??`, `?:`, `<?` or `<=?`, and `>?` or `>=?`: each yields an operand.
  IfNull,
  IfUnset,
  Least,
  Greatest,
  /// `:=`, `:=?` and `?=`.
  Bind,
  BindIfUnset,
  BindGuarded
};

/// How an expression is lowered, and so what it may do to its operands.
enum class Meaning : uint8_t {
  /// Its value is computed.
  Modelled,
  /// It runs the routine `Target`.
  Direct,
  /// It yields an unknown new object, and does nothing else.
  Inert,
  /// It may also keep its operands, or yield an object that another holds.
  Keeps,
  /// It may also run unknown code that changes nothing.
  Pure,
  /// It may also change any object that it can reach.
  Impure
};

struct Expr {
  enum KindType : uint8_t {
    Literal,
    Name,
    /// `this` or `super`.
    Self,
    /// Op applied to the operands.
    Operation,
    /// An operation that changes the object of its first operand.
    Mutation,
    /// Makes the first operand refer to the object of the second.
    Assignment,
    /// The operands are the condition and the two choices.
    Ternary,
    /// The field Id of the operand.
    Member,
    /// The first operand is what is called; the rest are the arguments.
    Call,
    /// The method Id of the first operand, with the rest as arguments.
    MethodCall,
    /// A list or a dictionary.
    Collection,
    Interpolation,
    /// A dynamic class or function, which captures the operands.
    Closure,
    /// A pipeline. The operands are its sources, stages and sink.
    Stream,
    /// The result of a `switch`, a `try` or a loop.
    Compound
  };

  KindType Kind = Literal;
  Operator Op = Operator::Other;
  Meaning How = Meaning::Modelled;
  /// The levels of operands below this one.
  unsigned Height = 0;
  /// All of it, and the part that a diagnostic points at.
  llvm::StringRef Text, Caret;
  /// A name, or the spelling of an operator.
  QualifiedName Id;
  /// The name that it is given as an argument.
  llvm::StringRef Label;
  /// The element of `List() of T`, or the type of `collect as T`.
  TypeName Written;
  llvm::SmallVector<Expr *, 2> Operands;
  /// The value of a modelled literal; a float is given by its bits.
  uint64_t Bits = 0;
  Construct *Dynamic = nullptr;
  Stmt *Body = nullptr;

  // Resolution. A name of a constant becomes a literal, and a field of `this`
  // a name.
  Type Ty;
  Variable *Var = nullptr;
  Routine *Target = nullptr;
  /// Whether it is a part of a precondition that tests an opaque value.
  bool IsOpaqueRequirement = false;
  /// The operand for each parameter of Target.
  llvm::SmallVector<unsigned, 2> Arguments;

  // Sharing. With neither, the expression yields a new object.
  /// A variable whose alias set covers the object that it yields.
  Variable *Alias = nullptr;
  /// Whether it may yield an object that other objects hold.
  bool IsShared = false;

  /// Whether it or any part of it satisfies \p Test.
  bool contains(llvm::function_ref<bool(const Expr &)> Test) const;
  /// Whether it is a call that is not followed, and so may throw.
  bool mayThrow() const {
    return How >= Meaning::Pure ||
           (How >= Meaning::Inert && (Kind == Call || Kind == MethodCall));
  }
  bool isDivision() const {
    return Op == Operator::Div || Op == Operator::Mod || Op == Operator::Rem;
  }
  /// Whether it evaluates its second operand only if the first calls for it.
  bool isShortCircuit() const {
    return (Op == Operator::And || Op == Operator::Or) &&
           How == Meaning::Modelled && Ty.Kind != TypeKind::Integer;
  }
  /// Whether it is a ternary, or an operation that yields one of its operands.
  bool isChoice() const {
    return Kind == Ternary ||
           (Op >= Operator::IfNull && Op <= Operator::Greatest);
  }
};

/// A test of an `if` or a `switch`, and what it leads to.
struct Arm {
  llvm::StringRef Keyword;
  Stmt *Guard = nullptr;
  /// Null if there is only a guard.
  Expr *Test = nullptr;
  Block Body;
};

struct Stmt {
  enum KindType : uint8_t {
    /// Declares Var.
    Declare,
    /// Evaluates Value.
    Evaluate,
    /// `require` or `assert` Value.
    Require,
    /// Throws Value.
    Throw,
    /// Runs the first of Arms whose test is true, or Else.
    If,
    /// Likewise. Each test compares Value.
    Switch,
    /// Runs Body while Value is true.
    While,
    DoWhile,
    /// Runs Body with Var as each element of Value.
    ForEach,
    /// Runs Body with Var going from Value to Limit by Step, if there is one.
    ForRange,
    /// Runs Body; then Else, with the exception as Var; then Finally.
    Try
  };

  KindType Kind = Evaluate;
  /// The first token.
  llvm::StringRef Keyword;
  /// A declaration or an assignment that runs first.
  Stmt *Guard = nullptr;
  /// The variable that must be set after this guard for its statement to run.
  Expr *Guarded = nullptr;
  /// Declarations that follow the guard: Result, resources, and the variables
  /// that hold what is evaluated once.
  Block Setup;
  Variable *Var = nullptr, *Result = nullptr;
  Expr *Value = nullptr, *Limit = nullptr, *Step = nullptr;
  std::vector<Arm> Arms;
  Block Body, Else, Finally;

  bool isLoop() const { return Kind >= While && Kind <= ForRange; }
  /// Whether each round of this `for` may run the user's code.
  bool runsIterator() const {
    return Value->Ty.Kind == TypeKind::Unknown ||
           Value->Ty.Kind == TypeKind::Object;
  }
};

/// What a call of a routine may do to modelled objects.
struct Footprint {
  /// The parameters that it changes, that it stores, and that it may return.
  llvm::SmallBitVector Mutates, Keeps, Returns;
  bool ReturnsShared = false;
  /// Whether it changes objects that other objects hold.
  bool MutatesShared = false;
  bool AssignsFields = false;
  bool Throws = false;

  bool mutates() const { return MutatesShared || Mutates.any(); }
  bool operator==(const Footprint &) const = default;
};

/// A function, program, method or operator.
struct Routine {
  /// For a dynamic function, the name of what it extends.
  llvm::StringRef Name;
  Construct *Owner = nullptr;
  bool IsPure = false, IsPrivate = false, IsDispatcher = false;
  /// False if it is abstract, external or left to the compiler.
  bool HasBody = true;
  std::vector<Variable *> Parameters;
  Variable *Result = nullptr;
  Block Body;

  // Resolution.
  std::vector<Variable *> Variables;
  std::vector<Routine *> Callees;
  /// Whether a call that is not followed may reach it.
  bool HasHiddenCallers = false;
  /// Whether a precondition of it tests an opaque value.
  bool RequiresOpaque = false;

  // Sharing.
  Footprint Does;

  bool isMethod() const;
  bool isConstructor() const;
  /// Whether other code can't call it with just any arguments.
  bool isHelper() const;
  /// For messages: `Owner.name` for a method.
  std::string displayName() const;
};

/// Anything that a module defines, or a dynamic class or function.
struct Construct {
  enum KindType : uint8_t {
    Constant,
    /// Another name for Base, perhaps with a constraint.
    Alias,
    /// A function, a program or an application: one routine.
    Function,
    DynamicFunction,
    /// Anything with fields, methods or enumerators.
    Aggregate
  };

  KindType Kind = Aggregate;
  llvm::StringRef Name;
  ParsedModule *Module = nullptr;
  /// Whether another type may extend it.
  bool IsOpen = false;
  /// Whether it is one of several translations that share a name.
  bool IsText = false;
  bool IsTrait = false;
  TypeName Base;
  std::vector<QualifiedName> Traits;
  std::vector<llvm::StringRef> TypeParameters;
  /// The literal of a constant, or the test of a constrained type, in which
  /// `Self` is the value.
  Expr *Value = nullptr;
  std::vector<Variable *> Fields;
  std::vector<Routine *> Routines;

  // Resolution.
  const Construct *Parent = nullptr;
  llvm::StringMap<Variable *> FieldsByName;
  llvm::StringMap<llvm::SmallVector<Routine *, 1>> MethodsByName;

  bool isFunction() const {
    return Kind == Function || Kind == DynamicFunction;
  }
  /// Its own or an inherited field, or null.
  Variable *field(llvm::StringRef Name) const;
  /// Whether it inherits from something that was not given.
  bool hasUnknownBase() const;
};

/// What one file adds to its module. It owns the nodes.
struct ParsedModule {
  explicit ParsedModule(llvm::MemoryBufferRef Buffer) : File(Buffer) {}

  SourceFile File;
  llvm::StringRef Name;
  std::vector<QualifiedName> References;
  /// What it defines at the top level.
  std::vector<Construct *> Definitions;

  // Each in the order in which its nodes start.
  std::deque<Construct> Constructs;
  std::deque<Routine> Routines;
  std::deque<Variable> Variables;
  std::deque<Stmt> Statements;
  std::deque<Expr> Expressions;
};

} // namespace refute::ek9

#endif // REFUTE_EK9_AST_H
