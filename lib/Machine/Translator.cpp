//===- Translator.cpp - Registers, blocks and calls -----------------------===//

#include "Translator.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

void machine::translate(Routine &Into, Loader &Symbols) {
  Translator(Into, Symbols).run();
}

/// Whether a value of type \p T is always unknown. It takes one register.
bool Translator::isOpaque(Type *T) const {
  return T->isSingleValueType() && T->isSized() && !T->isScalableTy() &&
         (Layout.getTypeSizeInBits(T) > 64 || T->is16bitFPTy());
}

/// A vector of up to 64 bits is one scalar, as the ABI passes two floats.
bool Translator::addParts(Type *T, uint64_t Offset, Parts &Found) const {
  constexpr size_t MaxParts = 16;
  if (auto *Record = dyn_cast<StructType>(T))
    return all_of(seq(Record->getNumElements()), [&](unsigned I) {
      return addParts(
          Record->getElementType(I),
          Offset + Layout.getStructLayout(Record)->getElementOffset(I), Found);
    });
  if (auto *Array = dyn_cast<ArrayType>(T))
    return all_of(seq(Array->getNumElements()), [&](uint64_t I) {
      Type *Element = Array->getElementType();
      return addParts(Element, Offset + I * Layout.getTypeAllocSize(Element),
                      Found);
    });
  if (!T->isSized() || T->isScalableTy())
    return T->isVoidTy();
  Found.push_back(
      {Offset,
       isOpaque(T) ? 64 : static_cast<unsigned>(Layout.getTypeSizeInBits(T)),
       isOpaque(T) ? Layout.getTypeStoreSize(T).getFixedValue() : 0});
  return Found.size() <= MaxParts;
}

Translator::Parts Translator::partsOf(Type *T) {
  Parts Found;
  if (addParts(T, 0, Found))
    return Found;
  IsSupported = false;
  return {{0, 64, 0}};
}

unsigned Translator::widthOf(const Value *V) {
  Parts Found = partsOf(V->getType());
  return Found.empty() ? 64 : Found.front().Width;
}

Register Translator::constant(Word Value) {
  auto [Entry, IsNew] = Constants.try_emplace({Value.Bits, Value.Node});
  if (IsNew) {
    Into.Constants.push_back(Value);
    Entry->second = -static_cast<Register>(Into.Constants.size());
  }
  return Entry->second;
}

Register Translator::fresh(unsigned Count) {
  return std::exchange(Into.Registers, Into.Registers + Count);
}

/// The parts of \p C, in registers that follow each other.
Register Translator::aggregate(const Constant &C) {
  Parts All = partsOf(C.getType());
  for (const Part &P : reverse(All))
    Into.Constants.push_back(P.OpaqueSize ? UnknownWord
                             : isa<UndefValue>(C)
                                 ? UnsetWord
                                 : Symbols.partOf(C, P.Offset, P.Width));
  return -static_cast<Register>(Into.Constants.size());
}

/// Whether \p I leaves its operand's register as it is.
static bool changesNothing(const Instruction &I, const DataLayout &Layout) {
  const auto *Cast = dyn_cast<CastInst>(&I);
  return isa<FreezeInst>(I) ||
         (Cast &&
          (Cast->isNoopCast(Layout) ||
           (isa<ZExtInst, IntToPtrInst>(I) && !I.getType()->isVectorTy())));
}

Register Translator::get(const Value *V) {
  size_t Count = partsOf(V->getType()).size();
  if (auto Known = Registers.find(V); Known != Registers.end())
    return Known->second;
  Register First;
  if (const auto *C = dyn_cast<Constant>(V))
    First = C->getType()->isAggregateType() || isOpaque(C->getType()) ||
                    C->getType()->isVectorTy()
                ? aggregate(*C)
                : constant(Symbols.valueOf(*C));
  else if (const auto *I = dyn_cast<Instruction>(V);
           I && changesNothing(*I, Layout))
    First = get(I->getOperand(0));
  else
    First = fresh(Count);
  return Registers[V] = First;
}

void Translator::emit(Step S, const Obligation *Checked) {
  Into.Steps.push_back(S);
  Into.Origins.push_back({Current, Checked});
}

Register Translator::convert(Opcode Op, unsigned Width, unsigned From,
                             Register A) {
  emit({Op, static_cast<uint8_t>(Width), static_cast<uint8_t>(From), fresh(), A,
        number(0)});
  return Into.Steps.back().To;
}

Register Translator::apply(Opcode Op, unsigned Width, Register A, Register B) {
  Register Result = convert(Op, givesTruth(Op) ? 1 : Width, Width, A);
  Into.Steps.back().B = B;
  return Result;
}

Register Translator::select(unsigned Width, Register Condition, Register Then,
                            Register Else) {
  Register Result = apply(Opcode::Select, Width, Condition, Then);
  Into.Steps.back().C = Else;
  return Result;
}

void Translator::move(Register To, Register From, unsigned Count) {
  for (Register I : seq<Register>(Count))
    emit({.Op = Opcode::Move, .To = To + I, .A = From + I});
}

void Translator::define(Register Computed, unsigned Index) {
  // Only a phi can have asked for the value before.
  if (Current->getType()->isAggregateType() ||
      !Registers.try_emplace(Current, Computed).second)
    move(get(Current) + Index, Computed);
}

uint32_t Translator::edge(const BasicBlock &To) {
  SmallVector<std::pair<Register, Register>, 8> Wanted, Last;
  for (const PHINode &Phi : To.phis()) {
    Register From = get(Phi.getIncomingValueForBlock(Current->getParent()));
    for (Register I : seq<Register>(partsOf(Phi.getType()).size()))
      if (get(&Phi) != From)
        Wanted.emplace_back(get(&Phi) + I, From + I);
  }
  Edge &Added = Into.Edges.emplace_back();
  Added.Way = wayAlong(Into.Place, Into.Edges.size());
  Added.FirstMove = Into.Moves.size();
  for (auto [Phi, From] : Wanted) {
    // A phi that another one reads is set last, from a spare register.
    if (is_contained(make_second_range(Wanted), Phi))
      Phi = Last.emplace_back(Phi, fresh()).second;
    Into.Moves.emplace_back(Phi, From);
  }
  append_range(Into.Moves, Last);
  Added.EndMove = Into.Moves.size();
  Targets.push_back(&To);
  return Into.Edges.size() - 1;
}

void Translator::switchOn(const SwitchInst &I) {
  std::map<uint64_t, const BasicBlock *> Cases;
  for (const auto &Case : I.cases())
    Cases[Case.getCaseValue()->getLimitedValue()] = Case.getCaseSuccessor();
  SwitchTable Table = {{}, edge(*I.getDefaultDest())};
  Table.Ways.Default = Into.Edges.back().Way;
  for (auto [Value, To] : Cases) {
    uint32_t Added = edge(*To);
    Table.Ways.Cases.emplace_back(Value, Into.Edges[Added].Way);
  }
  emit({.Op = Opcode::Switch,
        .A = get(I.getCondition()),
        .B = static_cast<Register>(Into.Switches.size())});
  Into.Switches.push_back(std::move(Table));
}

void Translator::terminator(const Instruction &I) {
  if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
    Register First = edge(*Branch->getSuccessor(0));
    if (Branch->isUnconditional())
      return emit({.Op = Opcode::Jump, .B = First});
    edge(*Branch->getSuccessor(1));
    emit({.Op = Opcode::Branch, .A = get(Branch->getCondition()), .B = First});
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    switchOn(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    const Value *Result = Return->getReturnValue();
    emit({.Op = Opcode::Return,
          .A = Result ? get(Result) : 0,
          .B = static_cast<Register>(Result ? partsOf(Result->getType()).size()
                                            : 0)});
  } else if (isa<ResumeInst>(I)) {
    emit({.Op = Opcode::Resume, .A = get(I.getOperand(0))});
  } else {
    IsSupported = false;
  }
}

void Translator::call(const CallBase &Call) {
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    IsSupported = Assembly->getAsmString().empty() &&
                  Call.getType()->isVoidTy() && isa<CallInst>(Call);
    return;
  }
  CallSite Site;
  Site.Call = &Call;
  Site.Named = Program::callee(Call);
  Site.Pointer = Site.Named ? 0 : get(Call.getCalledOperand());
  for (unsigned ArgNo : seq(Call.arg_size())) {
    const Value *Given = Call.getArgOperand(ArgNo);
    if (Call.isByValArgument(ArgNo))
      Site.Copied.emplace_back(
          Site.Arguments.size(),
          Layout.getTypeAllocSize(Call.getParamByValType(ArgNo)));
    for (Register I : seq<Register>(partsOf(Given->getType()).size()))
      Site.Arguments.push_back(get(Given) + I);
  }
  Site.Results = partsOf(Call.getType()).size();
  Site.Result = get(&Call);
  Site.ResultWidth = widthOf(&Call);
  Site.Place = wayFrom(Into.Place, ~Into.Calls.size());
  emit({.Op = Opcode::Call, .B = static_cast<Register>(Into.Calls.size())});
  if (const auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    IsSupported &= Invoke->getUnwindDest()->isLandingPad();
    Site.UnwindEdge = edge(*Invoke->getUnwindDest());
    Site.Pad = IsSupported ? get(Invoke->getLandingPadInst()) : 0;
    emit({.Op = Opcode::Jump,
          .B = static_cast<Register>(edge(*Invoke->getNormalDest()))});
  }
  Into.Calls.push_back(std::move(Site));
}

/// Whether \p I does more with an opaque value than to pass it on.
bool Translator::computesOpaque(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (isa<LoadInst, StoreInst, PHINode, ReturnInst, ExtractValueInst,
          InsertValueInst>(I) ||
      (Call && !isa<IntrinsicInst>(I) && !Call->getFunctionType()->isVarArg()))
    return false;
  return isOpaque(I.getType()) ||
         any_of(I.operand_values(),
                [&](const Value *V) { return isOpaque(V->getType()); });
}

void Translator::block(const BasicBlock &Block, ArrayRef<Obligation> Pending) {
  uint32_t First = Into.Steps.size();
  for (const Instruction &I : Block) {
    Current = &I;
    IsSupported = true;
    size_t Before = Into.Steps.size();
    while (!Pending.empty() && Pending.front().At == &I)
      require(Pending.consume_front());
    bool IsChecked = !IsSupported || Into.Steps.size() != Before;
    if (changesNothing(I, Layout))
      get(&I);
    else if (computesOpaque(I))
      IsSupported = false;
    else
      instruction(I);
    if (IsSupported)
      continue;
    Into.Steps.resize(Before);
    Into.Origins.resize(Before);
    // What only computes a value need not end the run, until that is used.
    if (IsChecked || I.mayReadOrWriteMemory() || I.mayHaveSideEffects() ||
        I.isTerminator() || I.isIntDivRem() || isa<AllocaInst>(I))
      emit({Opcode::Unsupported});
    else
      for (Register Part : seq<Register>(partsOf(I.getType()).size()))
        move(get(&I) + Part, constant(UnknownWord));
  }
  Blocks[&Block] = {First, Into.Steps.size() - First + 1};
}

void Translator::weighEdges() {
  constexpr uint32_t CallWeight = 10;
  DominatorTree Tree(const_cast<Function &>(*Into.Source));
  DenseMap<const BasicBlock *, uint32_t> Weights;
  for (const DomTreeNode *Node : post_order(Tree.getRootNode())) {
    const BasicBlock *Block = Node->getBlock();
    uint32_t Weight = Blocks.at(Block).second +
                      CallWeight * count_if(*Block, IsaPred<CallBase>);
    for (const DomTreeNode *Child : Node->children())
      Weight += Weights.at(Child->getBlock());
    Weights[Block] = Weight;
  }
  for (auto [Way, To] : zip_equal(Into.Edges, Targets))
    Way.Behind = To->getSinglePredecessor() ? Weights.at(To) : 0;
}

/// Lets each edge go past the blocks that do nothing but jump, of which
/// unoptimised code has many.
void Translator::shortenEdges() {
  // A loop may be made of such blocks.
  constexpr unsigned MaxSkipped = 4;
  for (Edge &Way : Into.Edges)
    for (unsigned Left = MaxSkipped;
         Left && Into.Steps[Way.Target].Op == Opcode::Jump; --Left) {
      const Edge &Next = Into.Edges[Into.Steps[Way.Target].B];
      if (Way.FirstMove == Way.EndMove) {
        Way.FirstMove = Next.FirstMove;
        Way.EndMove = Next.EndMove;
      } else if (Next.FirstMove != Next.EndMove) {
        break;
      }
      Way.Cost += Next.Cost;
      Way.Target = Next.Target;
    }
}

void Translator::run() {
  const Function &F = *Into.Source;
  for (const Argument &A : F.args())
    get(&A);
  Into.Parameters = Into.Registers;
  Into.IsVariadic = F.isVarArg();
  const Census *Obligations =
      Into.InRuntime ? nullptr : &Symbols.program().census(F);
  for (const BasicBlock *Block : depth_first(&F))
    block(*Block,
          Obligations ? Obligations->in(*Block) : ArrayRef<Obligation>());
  for (auto [Way, To] : zip_equal(Into.Edges, Targets))
    std::tie(Way.Target, Way.Cost) = Blocks.at(To);
  if (!Into.InLibrary)
    weighEdges();
  shortenEdges();
  Into.EntryCost =
      Blocks.at(&F.getEntryBlock()).second + Into.Constants.size() / 8;
  std::reverse(Into.Constants.begin(), Into.Constants.end());
}
