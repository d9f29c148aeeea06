//===- Provenance.cpp - Which inputs a value comes from -------------------===//

#include "refute/Proof/Provenance.h"
#include "refute/Logic/Traversal.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

Term Provenance::restriction(Term Root, uint16_t Allowed) {
  Term True = Arena.truth(true);
  auto IsFree = [&](Term T) {
    return !(T->traits() & ~(Allowed | trait::Address));
  };
  auto Of = [&](Term T) {
    return IsFree(T) ? True : Restrictions.lookup_or({T, Allowed}, True);
  };
  auto Combine = [&](Term T) {
    if (T->isVariable())
      return restrictVariable(T, Allowed);
    if (T->op() == Op::Ite) {
      Term Choice = T->operand(0);
      auto Arm = [&](Term Value) {
        return Of(Value->isConstant() ? Choice : Value);
      };
      return Arena.ite(Choice, Arm(T->operand(1)), Arm(T->operand(2)));
    }
    Term All = True;
    for (Term Operand : T->operands())
      All = Arena.makeAnd(All, Of(Operand));
    return All;
  };
  // A term counts as allowed while it is being looked at, which ends cycles.
  SmallVector<std::pair<Term, unsigned>, 32> Path;
  auto Enter = [&](Term T) {
    if (!IsFree(T) && Restrictions.try_emplace({T, Allowed}, True).second)
      Path.push_back({T, 0});
  };
  for (Enter(Root); !Path.empty();) {
    auto [T, Next] = Path.back();
    // One operand that is never allowed settles any operation but a choice.
    bool IsSettled =
        Next && T->op() != Op::Ite && Of(T->operand(Next - 1))->isFalse();
    if (!IsSettled && Next != T->operands().size()) {
      ++Path.back().second;
      Enter(T->operand(Next));
      continue;
    }
    Path.pop_back();
    Term Result = IsSettled ? Arena.truth(false) : Combine(T);
    Restrictions[{T, Allowed}] = Result;
  }
  return Of(Root);
}

/// Whether an iteration leaves \p Variable alone or gives it new outside data,
/// so that the number of iterations has no part in its value.
static bool isReplacedFromOutside(Term Next, Term Variable) {
  constexpr unsigned MaxChoices = 32;
  SmallVector<Term> Values = {Next};
  for (unsigned I = 0; I != Values.size(); ++I) {
    if (Term Value = Values[I]; Value->op() == Op::Ite && I < MaxChoices)
      Values.append({Value->operand(1), Value->operand(2)});
    else if (Value != Variable && Value->traits() != trait::Outside)
      return false;
  }
  return true;
}

/// What decides the values of a loop's variable: its start, its step, and the
/// tests that end the loop. If some of those read it, the others only steer.
SmallVector<Term> Provenance::findLoopInputs(Term Variable) {
  auto [First, Next] = Run.recurrence(Variable);
  const LoopRecord &Loop = *Run.Variables[Variable].Loop;
  SmallVector<Term> Tests, Inputs;
  for (Path T = Loop.Back; T && T->Depth > Loop.Reached->Depth; T = T->Parent)
    if (T->In == Loop.In ? !isa<CallBase>(T->Branch) : !T->In)
      (Run.Variables.overlap(T->Literal, Variable) ? Inputs : Tests)
          .push_back(T->Literal);
  if (Inputs.empty() && !(Next && isReplacedFromOutside(Next, Variable)))
    Inputs = std::move(Tests);
  if (First) {
    Inputs.append({First, Next});
    return Inputs;
  }

  // An element of an array is what any iteration has stored there.
  const Location &Where = Run.Variables[Variable].Where;
  Inputs = {Where.Offset, Run.Heap.read(Loop.Before, Where)};
  if (Inputs.back()->traits() == trait::Opaque)
    Inputs.pop_back();
  for (const MemoryNode *Store : Run.Heap.storesTo(Where.Base))
    if (Store->Time > Loop.Time && Store->Time < Loop.End)
      Inputs.push_back(
          Store->Kind == MemoryNode::Copy
              ? Run.Heap.load(Store->Before, Store->Value, 8, false)
              : Store->Value);
  return Inputs;
}

SmallVector<Term> Provenance::loopInputs(Term Variable) {
  auto [Known, IsNew] = LoopInputs.try_emplace(Variable);
  if (IsNew)
    Known->second = findLoopInputs(Variable);
  Proofs.work().spend(Known->second.size());
  return Known->second;
}

/// Whether entering \p Call might show that what it gives is allowed.
bool Provenance::isAllowedCall(const CallRecord &Call, uint16_t Allowed) {
  constexpr unsigned MaxCost = 5000;
  const Effects &Does = *Call.Known;
  if (Does.Cost > MaxCost && !Does.isClosedRecursion())
    return false;
  return Does.ReadsOutside || all_of(Call.Arguments, [&](Term Argument) {
           return isAllowed(Argument, Allowed);
         });
}

Term Provenance::restrictVariable(Term Variable, uint16_t Allowed) {
  constexpr unsigned MaxNesting = 24, VariableWork = 20;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  const Origin &From = Run.Variables[Variable];
  Term False = Arena.truth(false);
  if (Nesting > MaxNesting || !Proofs.work().spend(VariableWork))
    return False;
  switch (From.Kind) {
  case Origin::Changed:
    if (Variable->traits() == trait::Clobbered ||
        (From.Call && From.Call->Known && From.Call->Known->CallsUnknown &&
         Variable->traits() == trait::Skipped)) {
      // Unknown code, such as a logging hook, does not hide outside data.
      Term Usual = Run.HasFullReads ? Run.Heap.usualValue(Variable) : nullptr;
      return Usual && Usual->traits() & (trait::Outside | trait::Clobbered |
                                         trait::Aliased | trait::Skipped)
                 ? restriction(Usual, Allowed & trait::Outside)
                 : False;
    }
    return restriction(Run.Heap.usualValue(Variable), Allowed);
  case Origin::Mishap:
    // No witness has one.
    return Arena.truth(true);
  case Origin::Iteration:
    return Arena.truth(all_of(loopInputs(Variable),
                              [&](Term T) { return isAllowed(T, Allowed); }));
  case Origin::Result:
  case Origin::Output:
    return Arena.truth(Variable->traits() == trait::Skipped &&
                       isAllowedCall(*From.Call, Allowed));
  case Origin::Memory: {
    // Where a container keeps its elements is as free as how many they are.
    if (From.Where.Field && From.Pointee)
      return restriction(From.Pointee->Size, Allowed);
    Term Initial = Run.initialValue(Variable);
    return Initial ? restriction(Initial, Allowed) : False;
  }
  default:
    return False;
  }
}

bool Provenance::allSources(ArrayRef<Term> Roots,
                            function_ref<bool(Term)> Holds) {
  constexpr unsigned MaxTerms = 4000;
  SmallVector<Term> Pending(Roots);
  bool All = true;
  TermSet Seen;
  auto Visit = [&](Term T) {
    if (!T->isVariable() || !(All = All && Holds(T)))
      return;
    const Origin &From = Run.Variables[T];
    if (From.Kind == Origin::Changed)
      Pending.push_back(Run.Heap.usualValue(T));
    else if (From.Kind == Origin::Iteration)
      Pending.append(loopInputs(T));
    else if (From.Kind != Origin::Mishap && T->traits() == trait::Skipped)
      Pending.append(From.Call->Arguments);
  };
  while (!Pending.empty())
    visitPostOrder(Pending.pop_back_val(), Seen, Visit, [&](Term T) {
      return All && !T->isConstant() && Seen.size() < MaxTerms;
    });
  Proofs.work().spend(Seen.size());
  return All;
}

SmallVector<Term> Provenance::sources(ArrayRef<Term> Roots) {
  SmallVector<Term> Found;
  allSources(Roots, [&](Term V) {
    Found.push_back(V);
    return true;
  });
  return Found;
}

bool Provenance::isOwn(Term T) {
  constexpr unsigned MaxPointers = 16;
  SmallSetVector<Term, 4> Pointers;
  Pointers.insert(T);
  for (unsigned I = 0; I != Pointers.size(); ++I) {
    auto MayBeOwn = [&](Term V) {
      if (!(V->traits() & trait::State))
        return true;
      Term Base = Run.Variables[V].Where.Base;
      if (!Base || Run.Variables.is(Base, Origin::Object) || I == MaxPointers)
        return false;
      Pointers.insert(Base);
      // What is read through a pointer that the function is given is no own.
      return Base->traits() != trait::State ||
             !Run.Variables.is(Base, Origin::Argument);
    };
    if (!allSources(Pointers[I], MayBeOwn))
      return false;
  }
  return true;
}

Term Provenance::operand(const Site &S) {
  if (S.Operand)
    return S.Operand;
  bool IsOwn = S.Reached->Depth > S.In->Entry->Depth;
  return IsOwn ? S.Reached->Literal : Arena.truth(true);
}

bool Provenance::isForced(const Event &When, const Frame &Own, Term Fails) {
  constexpr unsigned MaxReach = 64;
  if (!Run.Variables.support(Fails))
    return false;
  SmallVector<Term> Conjuncts = {Arena.makeNot(Fails)};
  unsigned Stop =
      std::max(Own.Entry->Depth + MaxReach, When.Reached->Depth) - MaxReach;
  for (Path T = When.Reached; T->Depth > Stop; T = T->Parent) {
    if (lastTest(T)->In == &Own && Run.Variables.overlap(T->Literal, Fails))
      Conjuncts.push_back(T->Literal);
  }
  return Conjuncts.size() > 1 &&
         Proofs.check(Conjuncts, Effort::Ranges).isUnsatisfiable();
}

SmallVector<Term> Provenance::usualVariables(Term T) {
  constexpr unsigned MaxVariables = 64;
  SmallSetVector<Term, 8> Met(
      from_range, Run.Variables.support(T).value_or(ArrayRef<Term>()));
  SmallVector<Term> Found;
  for (unsigned I = 0; I != Met.size() && I != MaxVariables; ++I)
    if (Run.Variables.is(Met[I], Origin::Changed))
      Met.insert_range(Run.Variables.support(Run.Heap.usualValue(Met[I]))
                           .value_or(ArrayRef<Term>()));
    else
      Found.push_back(Met[I]);
  return Found;
}

bool Provenance::allowsSize(const Site &S) {
  if (!S.Limit)
    return false;
  // `int n = v.size()` is the size too.
  auto Plain = [&](Term T) {
    for (T = withoutExtension(T); Run.Variables.is(T, Origin::Changed) ||
                                  (T->op() == Op::Extract && !T->lowBit());)
      T = T->isVariable() ? Run.Heap.usualValue(T) : T->operand(0);
    return T;
  };
  Term Index = Plain(S.Subject), Size = Plain(S.Limit);
  if (!Index->isVariable() || !Size->isVariable())
    return false;
  bool Allows = false;
  for (Path T = S.Reached; T->Depth > S.In->Entry->Depth; T = T->Parent) {
    SmallVector<Term> Read = usualVariables(T->Literal);
    if (!is_contained(Read, Index) && !is_contained(Read, Size))
      continue;
    Term Above =
        T->Literal->op() == Op::Not ? T->Literal->operand(0) : T->Literal;
    if (Above != T->Literal &&
        (Above->op() == Op::Ult || Above->op() == Op::Slt) &&
        Plain(Above->operand(0)) == Size && Plain(Above->operand(1)) == Index)
      Allows = true;
    else if (Read.size() > 1)
      return false;
  }
  return Allows;
}

const Frame &Provenance::userFrame(const Frame &F) {
  const Frame *User = &F;
  while (User->Caller &&
         P.host(*User->Function).role(*User->Function) == FunctionRole::Library)
    User = User->Caller;
  return *User;
}
