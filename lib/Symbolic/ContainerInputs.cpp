//===- ContainerInputs.cpp - Containers that a run is given ---------------===//

#include "refute/Symbolic/FunctionPlan.h"
#include "refute/Symbolic/Memory.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

Term Memory::loadField(MemoryState M, Term Pointer,
                       const ContainerField &Field) {
  SaveAndRestore<const ContainerField *> Marked(Reading,
                                                &Fields.emplace_back(Field));
  return load(M, Pointer, Pointer->width(),
              Field.Role == ContainerField::Data ||
                  Field.Role == ContainerField::Link);
}

Term Memory::asPlain(Term Value, Term Pointer) {
  if (!Value->isVariable())
    return Value;
  const Location &Where = Variables[Value].Where;
  return Where.Field &&
                 Pointer == Arena.binary(Op::Offset, Where.Base, Where.Offset)
             ? Variables.opaque(Value->width())
             : Value;
}

ConstantRange Memory::domainOfField(const Location &Where) const {
  const ContainerField &Field = *Where.Field;
  APInt Zero(Where.Bits, 0);
  if (Where.IsPointer)
    return ConstantRange::getNonEmpty(
        Zero + (Field.Kind == ContainerField::String), Zero);
  return {Zero, Zero +
                    mostContainerBytes(Where.Bits) /
                        std::max<uint64_t>(Field.Unit, 1) +
                    1};
}

/// Another field, at entry, of the container that \p Variable is a field of.
Term Memory::fieldBeside(Term Variable, ContainerField::RoleType Role) {
  Location Where = Variables[Variable].Where;
  ContainerField &Other = Fields.emplace_back(*Where.Field);
  int64_t Distance =
      (Role - std::exchange(Other.Role, Role)) * int64_t(Where.Bits / 8);
  return read(nullptr,
              {Where.Base,
               Arena.add(Where.Offset, Arena.constant(Where.Bits, Distance)),
               Where.Bits, false, &Other});
}

/// Gives the new \p Variable what follows from its being a field at entry.
void Memory::describeField(Term Variable) {
  Origin &From = Variables[Variable];
  const ContainerField &Field = *From.Where.Field;
  if (From.Kind != Origin::Memory || Field.Role == ContainerField::Link)
    return;
  auto Number = [&](uint64_t N) {
    return Arena.constant(APInt(Variable->width(), N));
  };
  bool IsString = Field.Kind == ContainerField::String;
  if (Field.Role != ContainerField::Data) {
    From.Needs =
        Arena.binary(Op::Ult, Variable, Number(Field.mostInWitness() + 1));
    if (IsString && Field.Role == ContainerField::Spare)
      From.Needs = Arena.makeAnd(
          From.Needs,
          Arena.binary(Op::Ult, Number(ContainerField::LeastCapacity - 1),
                       Arena.add(fieldBeside(Variable, ContainerField::Size),
                                 Variable)));
  } else if (KnowsElements && Field.Kind != ContainerField::Chain &&
             Field.Unit) {
    Term Size = fieldBeside(Variable, ContainerField::Size);
    Term Capacity =
        Arena.add(Size, fieldBeside(Variable, ContainerField::Spare));
    Term Bytes = Arena.binary(Op::Mul, Arena.add(Capacity, Number(IsString)),
                              Number(Field.Unit));
    From.Pointee = &Objects.emplace_back(
        MemoryObject{MemoryObject::Buffer, Bytes, /*IsArray=*/true});
  }
}

Term Memory::charactersAt(const Location &Where) {
  if (!Where.isLength() || !Variables.is(Where.Base, Origin::Memory))
    return nullptr;
  const ContainerField *Field = Variables[Where.Base].Where.Field;
  return Field && Field->Kind == ContainerField::String
             ? Arena.sub(fieldBeside(Where.Base, ContainerField::Size),
                         Where.Offset)
             : nullptr;
}

/// Whether \p Where is the size of a container among the arguments, or an
/// element of one that holds numbers.
bool Memory::isOfContainerArgument(const Location &Where) {
  bool IsElement = Variables.is(Where.Base, Origin::Memory);
  Term Container = IsElement ? Variables[Where.Base].Where.Base : Where.Base;
  if (Where.IsPointer || !Variables.is(Container, Origin::Argument))
    return false;
  const auto &Parameter = cast<Argument>(*Variables[Container].Source);
  return isContainerArgument(*Parameter.getParent(), Parameter.getArgNo(),
                             IsElement);
}

bool Memory::holdsElements(Term Base) {
  if (!Base->isVariable())
    return false;
  const Origin &From = Variables[Base];
  if (From.Where.Field)
    return From.Where.Field->Kind != ContainerField::Chain;
  const auto *Maker =
      From.Kind == Origin::Object ? dyn_cast<CallBase>(From.Source) : nullptr;
  return Maker && Maker->getFunction()->hasFnAttribute(TrustedAttribute);
}

Term Memory::blockBeforeLoop(Term Block) {
  constexpr unsigned MaxSteps = 8;
  bool IsLooped = false;
  for (unsigned I = 0;
       I != MaxSteps && Block->isVariable() && Variables[Block].Where.Field;
       ++I) {
    const Origin &From = Variables[Block];
    if (From.Kind != Origin::Changed && From.Kind != Origin::Iteration)
      break;
    IsLooped |= From.Kind == Origin::Iteration;
    Block =
        From.Kind == Origin::Changed ? usualValue(Block) : previousValue(Block);
  }
  return IsLooped ? Block : nullptr;
}

/// Whether \p N, which names another pointer, can't change what is being read,
/// as just one of the two is about a field of a container.
bool Memory::isOfOtherType(const MemoryNode &N) const {
  if (N.Kind == MemoryNode::Store)
    return Reading ? !N.StoresField : N.StoresField && !MayReadField;
  return Reading && N.By.Loop && !N.By.Loop->Does->MayChangeContainers;
}
