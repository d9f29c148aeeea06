//===- Sharing.cpp - Which variables share an object ----------------------===//
//
// An Integer, a Float or a Boolean is a mutable object that variables refer to.
// The lowering keeps each variable's value in a register, and needs to know
// which other variables a change may reach. This is Steensgaard's analysis,
// with the place where an object first escapes, and a footprint per routine.
//
//===----------------------------------------------------------------------===//

#include "refute/EK9/Phases.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/SaveAndRestore.h"

template <> struct llvm::GraphTraits<refute::ek9::Routine *> {
  using NodeRef = refute::ek9::Routine *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef R) { return R; }
  static ChildIteratorType child_begin(NodeRef R) { return R->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef R) { return R->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

using namespace llvm;

namespace refute::ek9 {
namespace {

void escape(AliasSet &Set, const char *At) {
  if (At && (!Set.EscapesAt || At < Set.EscapesAt))
    Set.EscapesAt = At;
}

void unite(Variable &A, Variable &B) {
  Variable *Large = &A.leader(), *Small = &B.leader();
  if (Large == Small)
    return;
  if (Large->Set.Size < Small->Set.Size)
    std::swap(Large, Small);
  Small->Leader = Large;
  Large->Set.Size += Small->Set.Size;
  Large->Set.HasParameter |= Small->Set.HasParameter;
  Large->Set.IsMutated |= Small->Set.IsMutated;
  escape(Large->Set, Small->Set.EscapesAt);
}

/// Only ever adds to what is known, so it can be run until nothing changes.
class SharingFinder {
public:
  explicit SharingFinder(Routine &R) : R(R), Does(R.Does), Now(R.Name.data()) {}

  /// Returns whether the footprint grew.
  bool run() {
    Footprint Before = Does;
    if (!R.Owner->Module->File.isValid()) {
      assumeWorst();
      return Does != Before;
    }
    for (Variable *Parameter : R.Parameters)
      Parameter->aliases().HasParameter = true;
    if (R.Result)
      declare(*R.Result);
    visit(R.Body);
    summarise();
    return Does != Before;
  }

private:
  void assumeWorst() {
    for (SmallBitVector *Set : {&Does.Mutates, &Does.Keeps, &Does.Returns})
      Set->set();
    Does.ReturnsShared = Does.MutatesShared = Does.Throws = true;
  }

  void summarise() {
    for (Variable *Var : R.Variables)
      Does.MutatesShared |=
          Var->aliases().IsMutated && Var->aliases().EscapesAt;
    Does.ReturnsShared = R.Result && R.Result->aliases().EscapesAt;
    for (Variable *P : R.Parameters) {
      Does.Mutates[P->Index] = P->aliases().IsMutated;
      Does.Keeps[P->Index] = P->aliases().EscapesAt != nullptr;
      Does.Returns[P->Index] = R.Result && &P->leader() == &R.Result->leader();
    }
  }

  void keep(const Expr &E) {
    if (E.Alias)
      escape(E.Alias->aliases(), Now);
  }

  void mutate(const Expr &E) {
    if (E.Alias)
      E.Alias->aliases().IsMutated = true;
    Does.MutatesShared |= E.IsShared;
  }

  /// \p To may yield the object of \p From.
  void flow(const Expr &From, Expr &To) {
    if (!To.Ty.isScalar())
      return keep(From);
    if (From.Ty.isScalar() && From.Ty.Kind != To.Ty.Kind)
      return;
    To.IsShared |= From.IsShared;
    if (To.Alias && From.Alias)
      unite(*To.Alias, *From.Alias);
    else if (From.Alias)
      To.Alias = From.Alias;
  }

  void bind(Variable &Var, const Expr &Value) {
    if (Var.Kind == Variable::Field || !Var.Ty.isScalar())
      return keep(Value);
    if (Value.Ty.isScalar() && Value.Ty.Kind != Var.Ty.Kind)
      return;
    if (Value.Alias)
      unite(Var, *Value.Alias);
    if (Value.IsShared)
      escape(Var.aliases(), Now);
  }

  void refer(Expr &E, Variable &Var) {
    if (Var.Kind == Variable::Field)
      E.IsShared = true;
    else if (Var.Ty.isScalar())
      E.Alias = &Var;
  }

  void visitCall(Expr &E) {
    const Footprint &Callee = E.Target->Does;
    for (const Variable *P : E.Target->Parameters) {
      const Expr &Argument = *E.Operands[E.Arguments[P->Index]];
      if (!P->Ty.isScalar() || Callee.Keeps[P->Index])
        keep(Argument);
      if (Callee.Mutates[P->Index])
        mutate(Argument);
      if (Callee.Returns[P->Index])
        flow(Argument, E);
    }
    E.IsShared |= Callee.ReturnsShared;
    Does.MutatesShared |= Callee.MutatesShared;
    Does.AssignsFields |= Callee.AssignsFields;
    Does.Throws |= Callee.Throws;
  }

  void visitOpaque(Expr &E) {
    Does.Throws |= E.mayThrow();
    if (E.How == Meaning::Inert)
      return;
    for (const Expr *Operand : E.Operands)
      keep(*Operand);
    // These operators make a new object; anything else may yield an old one.
    E.IsShared = E.Kind != Expr::Operation || E.Op == Operator::Other;
    Does.MutatesShared |= E.How == Meaning::Impure;
  }

  void visitModelled(Expr &E) {
    if (E.Var) {
      refer(E, *E.Var);
    } else if (E.isChoice()) {
      for (const Expr *Choice : ArrayRef(E.Operands).take_back(2))
        flow(*Choice, E);
    } else if (E.isShortCircuit()) {
      flow(*E.Operands[0], E);
    } else if (E.Kind == Expr::Mutation) {
      mutate(*E.Operands[0]);
      flow(*E.Operands[0], E);
    } else if (E.Kind == Expr::Assignment) {
      Variable *Target = E.Operands[0]->Var;
      Target ? bind(*Target, *E.Operands[1]) : keep(*E.Operands[1]);
      Does.AssignsFields |= !Target || Target->Kind == Variable::Field;
    } else if (E.Body) {
      visit(*E.Body);
      if (E.Body->Result)
        refer(E, *E.Body->Result);
    }
  }

  void visit(Expr &E) {
    for (Expr *Operand : E.Operands)
      visit(*Operand);
    if (E.How == Meaning::Modelled)
      visitModelled(E);
    else if (E.How == Meaning::Direct)
      visitCall(E);
    else
      visitOpaque(E);
    E.IsShared |= E.Ty.Kind == TypeKind::Unknown;
    // Making or changing a constrained value throws if it breaks the
    // constraint.
    Does.Throws |= E.Ty.isScalar() && E.Ty.Definition && !E.Var;
  }

  void declare(Variable &Var) {
    if (!Var.Initialiser)
      return;
    visit(*Var.Initialiser);
    bind(Var, *Var.Initialiser);
  }

  void visit(const Block &Body) {
    for (Stmt *S : Body)
      visit(*S);
  }

  void visit(Stmt &S) {
    // What escapes in a loop has escaped when its next round starts.
    SaveAndRestore Place(Now, InLoop ? Now : S.Keyword.data());
    SaveAndRestore Loop(InLoop, InLoop || S.isLoop());
    if (S.Kind == Stmt::Declare)
      return declare(*S.Var);
    if (S.Guard)
      visit(*S.Guard);
    visit(S.Setup);
    if (S.Value)
      visit(*S.Value);
    if (S.isLoop() && S.Var &&
        (S.Kind == Stmt::ForEach || !S.Var->Ty.isNumber())) {
      escape(S.Var->aliases(), Now);
      Does.MutatesShared |= S.runsIterator();
    }
    if (S.Kind == Stmt::ForRange)
      S.Var->aliases().IsMutated = true;
    Does.Throws |=
        is_contained({Stmt::Throw, Stmt::ForRange, Stmt::ForEach}, S.Kind);
    for (Arm &A : S.Arms) {
      if (A.Guard)
        visit(*A.Guard);
      if (A.Test)
        visit(*A.Test);
      visit(A.Body);
    }
    for (const Block *Part : {&S.Body, &S.Else, &S.Finally})
      visit(*Part);
  }

  Routine &R;
  Footprint &Does;
  /// The start of the current statement, or of the outermost loop around it.
  const char *Now;
  bool InLoop = false;
};

} // namespace

void analyseSharing(ArrayRef<ParsedModule *> Modules) {
  Routine Root;
  for (ParsedModule *Module : Modules) {
    for (Routine &R : Module->Routines) {
      Root.Callees.push_back(&R);
      for (auto *Set : {&R.Does.Mutates, &R.Does.Keeps, &R.Does.Returns})
        Set->resize(R.Parameters.size());
    }
  }
  for (auto Cycle = scc_begin(&Root); Cycle->front() != &Root; ++Cycle) {
    bool Grew = false;
    do {
      Grew = false;
      for (Routine *R : *Cycle)
        Grew |= SharingFinder(*R).run();
    } while (Grew && Cycle.hasCycle());
  }
}

} // namespace refute::ek9
