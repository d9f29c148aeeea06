//===- CellWatcher.cpp - What one run does to cells -----------------------===//

#include "refute/State/CellWatcher.h"
#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/ValueEncoder.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace refute;

static bool isConstructor(const Function &F) {
  ItaniumPartialDemangler Name;
  std::string Mangled = F.getName().str();
  return !Name.partialDemangle(Mangled.c_str()) && Name.isCtorOrDtor();
}

/// Whether unknown code may learn of the object at \p This. Its members do not
/// tell. If a constructor of a base may, that only sets \p IsEnlisted.
static bool leaks(const Argument &This, bool &IsEnlisted) {
  SmallSetVector<const Value *, 8> Aliases;
  Aliases.insert(&This);
  for (unsigned I = 0; I != Aliases.size(); ++I)
    for (const Use &U : Aliases[I]->uses()) {
      const User *By = U.getUser();
      const auto *Call = dyn_cast<CallBase>(By);
      const Function *Callee = Call ? Program::callee(*Call) : nullptr;
      if (const auto *Address = dyn_cast<GetElementPtrInst>(By)) {
        if (!Address->getSourceElementType()->isStructTy())
          Aliases.insert(Address);
      } else if (isa<LoadInst, ICmpInst, ReturnInst, MemIntrinsic>(By)) {
        // A constructor may return its object, but its callees may not.
        if (isa<ReturnInst>(By) &&
            !isConstructor(*cast<Instruction>(By)->getFunction()))
          return true;
      } else if (isa<StoreInst>(By)) {
        if (U.getOperandNo() != StoreInst::getPointerOperandIndex())
          return true;
      } else if (Callee && !Callee->isDeclaration() &&
                 U.getOperandNo() < Callee->arg_size()) {
        Aliases.insert(Callee->getArg(U.getOperandNo()));
      } else if (!Callee || U.getOperandNo() != 0 || !isConstructor(*Callee)) {
        return true;
      } else {
        IsEnlisted = true;
      }
    }
  return false;
}

/// Another module has its own copies of the members of a class.
bool CellWatcher::heeds(const MDNode &Of, const Function &In) {
  return Index.describe(Of).IsPublic
             ? is_contained(Public, &Of)
             : In.getParent() == &Run->program().module();
}

CellWatcher::Object &CellWatcher::objectAt(const MDNode &Of,
                                           const PointerTarget &Target) {
  Object *&Known = Met[{&Of, Target.Base, Target.Offset}];
  if (Known)
    return *Known;
  Known = &Objects.emplace_back(Object{&Of, Target.Base, Target.Offset});
  TermArena &Arena = Run->Arena;
  for (const Cell *C : Index.of(Of)) {
    Term Offset = Arena.add(Target.Offset,
                            Arena.constant(Target.Offset->width(),
                                           static_cast<int64_t>(C->Offset)));
    auto [Entry, IsNew] = Fields.try_emplace({Target.Base, Offset}, C, Known);
    if (!IsNew)
      Entry->second = {};
  }
  return *Known;
}

void CellWatcher::noteWrite(const Event &When, Object &Written) {
  unsigned Birth = std::max(Written.Base->birth(), Written.Offset->birth());
  Event Start = When;
  for (const LoopRecord &Loop : Run->Loops)
    if (!Loop.End && Loop.Time > Birth && Loop.Time < Start.Time)
      Start = Loop;
  if (Written.Writes.empty() ||
      !extends(Start.Reached, Written.Writes.back().Reached))
    Written.Writes.push_back(Start);
}

void CellWatcher::noteCopy(const Event &When, const Instruction &I, Term Source,
                           MemoryState Contents) {
  for (const PointerTarget &T : Run->Heap.targets(Source))
    for (const Object &O : Objects)
      if (O.Base == T.Base && !O.Writes.empty())
        Steps.push_back(
            {When, Step::Copies, Contents, nullptr, &I, nullptr, &O});
}

void CellWatcher::use(const Event &When, const Instruction &I, Term Pointer,
                      MemoryState Contents) {
  if (FieldMark Mark = fieldMark(I);
      Mark.Of && heeds(*Mark.Of, *I.getFunction())) {
    auto &Into = Addresses[&I] = {};
    for (const PointerTarget &T : Run->Heap.targets(Pointer))
      if (!T.Base->isConstant())
        Into.push_back(&objectAt(*Mark.Of, T));
    return;
  }
  if (Objects.empty() || !isa<LoadInst>(I))
    return;
  // An object of one field is passed and returned as that field.
  if (auto Marked = Addresses.find(I.getOperand(0));
      Marked != Addresses.end()) {
    FieldMark Mark = fieldMark(*cast<Instruction>(Marked->first));
    const Record &Facts = Index.describe(*Mark.Of);
    if (Facts.IsCopied && Facts.Fields.size() == 1 && Facts.Size <= 16 &&
        any_of(I.users(), IsaPred<ReturnInst, CallBase>))
      for (const Object *Copied : Marked->second)
        Steps.push_back(
            {When, Step::Copies, Contents, nullptr, &I, nullptr, Copied});
    return;
  }
  // A small object is passed and returned in words that no mark leads to.
  uint64_t Size =
      Run->program().layout().getTypeStoreSize(I.getType()).getKnownMinValue();
  for (const PointerTarget &T : Run->Heap.targets(Pointer))
    for (uint64_t Byte = 0; Byte != std::min<uint64_t>(Size, 16); ++Byte) {
      Term Offset = Run->Arena.add(
          T.Offset,
          Run->Arena.constant(T.Offset->width(), static_cast<int64_t>(Byte)));
      auto Field = Fields.find({T.Base, Offset});
      if (Field == Fields.end() || !Field->second.In)
        continue;
      Steps.push_back({When, Step::Copies, Contents, nullptr, &I, nullptr,
                       Field->second.In});
      // The read may also be of another type, as in a variant.
      if (!Index.describe(*Field->second.In->Of).IsCopied)
        Field->second = {};
    }
}

void CellWatcher::act(const Event &When, const Instruction &I,
                      const CallRecord *Call, MemoryState Before,
                      MemoryState After) {
  if (isa<LifetimeIntrinsic>(I))
    return;
  if (After && After != Before && After->Kind == MemoryNode::Copy && !Call)
    noteCopy(When, I, After->Value, Before);
  const Step &Own =
      Steps.emplace_back(Step{When, Step::Acts, Before, After, &I, Call});
  for (MemoryState N = After; N && N != Before; N = N->Before)
    Causes[N] = &Own;
  if (isa<StoreInst, MemIntrinsic>(I))
    for (Object *Written : Addresses.lookup(I.getOperand(isa<StoreInst>(I))))
      noteWrite(When, *Written);
}

void CellWatcher::enter(const Event &When, MemoryState Contents) {
  const Frame &F = *When.In;
  if (F.Caller)
    Steps.push_back({When, Step::Enters, Contents});
  MemberMark Mark = memberMark(*F.Function);
  if (!Mark.constructs() || !heeds(*Mark.Of, *F.Function))
    return;
  for (const PointerTarget &T : Run->Heap.targets(F.Arguments.front())) {
    if (T.Base->isConstant())
      continue;
    Object &Made = objectAt(*Mark.Of, T);
    Made.IsNew = true;
    Made.IsHidden |=
        !F.Caller && !leaks(*F.Function->getArg(0), Made.IsEnlisted);
    // What the constructor's callees may see counts from its start.
    noteWrite({When.In, When.Reached, Run->Variables.tick()}, Made);
  }
}

void CellWatcher::leave(const Event &When, MemoryState Contents, bool Throws) {
  Steps.push_back({When, Throws ? Step::Throws : Step::Returns, Contents});
}

const Cell *CellWatcher::staticAt(const Location &Where) {
  const auto *G =
      Run->Variables.is(Where.Base, Origin::Object) &&
              Where.Offset->isConstant()
          ? dyn_cast<GlobalVariable>(Run->Variables[Where.Base].Source)
          : nullptr;
  return G ? Index.at(*G, Where.Offset->value().getLimitedValue(), Where.Bits)
           : nullptr;
}

bool CellWatcher::lends(const Step &S, const Cell &C) {
  if (!S.Call || !S.Call->Callee || !Index.borrows(*S.Call->Callee, C) ||
      Index.influence(*S.Call->Callee, C) != Influence::Changes)
    return false;
  return any_of(S.Call->Arguments, [&](Term Given) {
    return Given->traits() & trait::Address &&
           any_of(variablesOf(Given), [&](Term V) {
             return Run->Variables[V].Source == C.Variable;
           });
  });
}

Influence CellWatcher::influence(const Step &S, Place At) {
  const Cell &C = *At.Which;
  if (S.Kind != Step::Acts)
    return Influence::None;
  if (C.Record && !C.Stores.contains(S.At) &&
      Index.copiesWhole(*S.At, *C.Record))
    return At.In->IsHidden ? Influence::None : Influence::Changes;
  const Function *Callee = S.Call ? S.Call->Callee : nullptr;
  Influence Own = Callee ? Index.influence(*Callee, C) : Influence::None;
  if (!At.In || !At.In->IsHidden ||
      (At.In->IsEnlisted && !(Callee && isConstructor(*Callee))))
    return std::max(Own, Index.callsOut(*S.At, Callee));
  // Only a member of its own record can be given an object that is hidden.
  bool IsGiven =
      S.Call && is_contained(S.Call->Arguments, At.In->Base) && Callee &&
      Index.program().host(*Callee).role(*Callee) != FunctionRole::Library;
  return IsGiven ? Own : Influence::None;
}

Term CellWatcher::hits(const MemoryNode &N, const Location &Where, Place At) {
  const Cell &C = *At.Which;
  TermArena &Arena = Run->Arena;
  Term Never = Arena.truth(false);
  bool IsSameBase = N.Base == Where.Base;
  if (N.Kind == MemoryNode::LibraryState)
    return Never;
  if (N.By.Loop) {
    if (IsSameBase)
      return nullptr;
    return Arena.truth(C.Record || N.Kind == MemoryNode::Clobber);
  }
  const Step *S = Causes.lookup(&N);
  if (!S)
    return nullptr;
  if (influence(*S, At) == Influence::Changes)
    return C.Variable && N.Base && !IsSameBase ? Never : nullptr;
  if (C.Variable)
    return IsSameBase && C.Stores.contains(S->At) ? nullptr : Never;
  bool IsPlain = IsSameBase && N.Offset->isConstant() &&
                 Where.Offset->isConstant() && N.Size && N.Size->isConstant();
  if (IsPlain ||
      (IsSameBase && !S->Call && Index.copiesWhole(*S->At, *C.Record)))
    return nullptr;
  if (!C.Stores.contains(S->At))
    return Never;
  // A store to the same field of an object that may be the same.
  if (N.Kind != MemoryNode::Store || N.Value->width() != Where.Bits ||
      Run->Heap.isLocal(N.Base) ||
      (!IsSameBase && Run->Variables.is(N.Base, Origin::Object) &&
       Run->Variables.is(Where.Base, Origin::Object)))
    return nullptr;
  if (IsSameBase)
    return Arena.makeAnd(N.Guard, Arena.equal(N.Offset, Where.Offset));
  auto Start = [&](Term Base, Term Offset) {
    return Arena.add(
        Base,
        Arena.sub(Offset, Arena.constant(Offset->width(),
                                         static_cast<int64_t>(C.Offset))));
  };
  return Arena.makeAnd(N.Guard, Arena.equal(Start(N.Base, N.Offset),
                                            Start(Where.Base, Where.Offset)));
}

Term CellWatcher::hits(const MemoryNode &N, const Location &Where) {
  if (Where.isLength())
    return nullptr;
  // The arguments of a function that borrows a static may point to it.
  if (const Cell *C = staticAt(Where))
    return Index.borrows(*Run->root().Function, *C) ? nullptr
                                                    : hits(N, Where, {C});
  Place At = Fields.lookup({Where.Base, Where.Offset});
  // The run knows best what happens to the objects that it makes.
  if (!At.Which || At.Which->Bits != Where.Bits ||
      Run->Heap.isLocal(Where.Base))
    return nullptr;
  return hits(N, Where, At);
}

Term CellWatcher::read(MemoryState M, Place At) {
  const Cell &C = *At.Which;
  Term Base = At.In ? At.In->Base : ValueEncoder(*Run).constant(*C.Variable);
  Term Offset =
      Run->Arena.constant(Base->width(), static_cast<int64_t>(C.Offset));
  return Run->Heap.read(
      M, {Base, At.In ? Run->Arena.add(At.In->Offset, Offset) : Offset, C.Bits,
          C.IsPointer});
}

void CellWatcher::addFacts(Term Variable, Place At, Source Known,
                           SmallVectorImpl<ValueFact> &Facts) {
  const Origin &From = Run->Variables[Variable];
  const Cell &C = *At.Which;
  const Step *After = nullptr;
  Event When = {&Run->root(), Run->Paths.root(), 0};
  MemoryState State = nullptr;
  // Each store to a shared cell keeps its invariants, so any read meets them.
  if (C.IsShared || From.Kind == Origin::Memory) {
    if (At.In && (At.In->IsNew || Run->Heap.isLocal(At.In->Base)))
      return;
  } else if (From.Kind == Origin::Iteration) {
    State = From.Loop->Head;
  } else {
    After = Causes.lookup(From.Node);
    if (!After || influence(*After, At) != Influence::Changes ||
        lends(*After, C))
      return;
    When = *After;
    State = After->After;
  }
  TermArena &Arena = Run->Arena;
  bool IsGuess = From.Kind == Origin::Iteration;
  Term All = Arena.truth(true);
  for (const Invariant *Holds : Known(C, After)) {
    Term Fact = Holds->encode(Arena, [&](const Cell &Part) {
      return C.IsShared ? Variable : read(State, {&Part, At.In});
    });
    if (IsGuess)
      Facts.push_back({When, Fact});
    else
      All = Arena.makeAnd(All, Fact);
  }
  if (!All->isTrue())
    Facts.push_back({When, All});
}

SmallVector<ValueFact> CellWatcher::factsOf(Term Variable, Source Known) {
  SmallVector<ValueFact> Facts;
  const Origin &From = Run->Variables[Variable];
  const Location Where = From.Where;
  if (!Where.Base || Where.isLength() || From.Kind == Origin::Opaque)
    return Facts;
  if (const Cell *C = staticAt(Where))
    addFacts(Variable, {C}, Known, Facts);
  if (Place At = Fields.lookup({Where.Base, Where.Offset});
      At.Which && At.Which->Bits == Where.Bits)
    addFacts(Variable, At, Known, Facts);
  return Facts;
}
