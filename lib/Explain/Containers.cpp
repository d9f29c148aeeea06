//===- Containers.cpp - Containers in a reproducer ------------------------===//

#include "Harness.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Limits.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;

static uint64_t sizeOf(const Input &First, ArrayRef<Input> Inputs) {
  return Inputs[First.Container->Size].Value.getZExtValue();
}

static uint64_t capacityOf(const Input &First, ArrayRef<Input> Inputs) {
  return sizeOf(First, Inputs) +
         Inputs[*First.Container->Spare].Value.getZExtValue();
}

/// The expression that allocates the elements of a vector or a string, zeroed.
std::string Harness::blockOf(const Input &First) {
  const ContainerField &Field = First.Container->Field;
  uint64_t Bytes =
      (capacityOf(First, Inputs) + (Field.Kind == ContainerField::String)) *
      Field.Unit;
  return Bytes ? formatv("(char *)__builtin_memset(operator new({0}), 0, {0})",
                         Bytes)
                     .str()
               : "0";
}

/// What `store` does for an input that is a field of a container, which the run
/// has seen in the layout of its model. None for any other input.
std::optional<std::string> Harness::storeContainer(StringRef Base,
                                                   unsigned Index) {
  const Input &In = Inputs[Index];
  auto Word = static_cast<int64_t>(P.layout().getPointerSize());
  if (!In.Container) {
    bool IsField = any_of(Inputs, [&](const Input &First) {
      return First.Container && In.Offset > First.Offset &&
             In.Offset < First.Offset + 3 * Word &&
             std::tie(In.Kind, In.Global, In.Parent, In.Call, In.Occurrence,
                      In.ArgNo) == std::tie(First.Kind, First.Global,
                                            First.Parent, First.Call,
                                            First.Occurrence, First.ArgNo);
    });
    return IsField ? std::optional<std::string>("") : std::nullopt;
  }

  const ContainerField &Field = In.Container->Field;
  uint64_t Size = sizeOf(In, Inputs);
  std::string Where = formatv("(void *)((char *)({0}) + {1})", Base, In.Offset);
  std::string Remark = comment(Meanings[In.Container->Size]), Text;
  switch (Field.Kind) {
  case ContainerField::Vector:
    // In both libraries: its start, its end, and the end of its block.
    for (auto [Number, Count] :
         enumerate(std::array<uint64_t, 3>{0, Size, capacityOf(In, Inputs)}))
      Text += formatv("  SET({0}, {1}, char *, {2} + {3});{4}\n", Base,
                      In.Offset + static_cast<int64_t>(Number) * Word,
                      pointer(Index), Count * Field.Unit,
                      Number == 1 ? " " + Remark : "");
    return Text;
  case ContainerField::String:
    return formatv("  {{\n    std::string *made = new ({0}) std::string;\n    "
                   "made->reserve({1});\n"
                   "    made->assign({2}, {3}); {4}\n  }\n",
                   Where, capacityOf(In, Inputs), pointer(Index), Size, Remark)
        .str();
  case ContainerField::Chain:
    if (Field.Type.empty() || Size > 1)
      refuse(diag::CannotBuild);
    Text = formatv(
        "  {{\n    typedef {0} Made;\n    Made *made = new ({1}) Made; {2}\n",
        Field.Type, Where, Remark);
    if (Size)
      Text += formatv(
          "    made->insert(made->end(), (Made::value_type &&)*({0} + {1}));\n",
          pointer(Index), 2 * Word);
    return Text + "  }\n";
  }
  llvm_unreachable("unknown kind of container");
}

/// The statements that give the streams the lines and words which the run
/// reads.
std::string Harness::fillStreams() {
  MapVector<const Value *, std::string> Texts;
  for (const ExternalCall &Made : C.Failing.External) {
    // Numbers come from stubs, which only need a stream to be there.
    if (!Made.Stream ||
        (!isa<Argument>(Made.Stream) && !readsString(*Made.Call)))
      continue;
    std::string &Text = Texts[Made.Stream];
    int64_t Length = lengthRead(Made, Inputs).value_or(-1);
    if (Length < 0)
      continue;
    const auto *Delimiter = dyn_cast<ConstantInt>(Made.Call->getArgOperand(2));
    if (!Delimiter || static_cast<uint64_t>(Length) > limit::ContainerBytes)
      refuse(diag::CannotFeed);
    if (!Obstacle.empty())
      return {};
    size_t Start = Text.size();
    Text.append(Length, '\0');
    for (unsigned Index : OfCall[{Made.Call, Made.Occurrence}])
      if (const Input &In = Inputs[Index]; In.Kind == Input::Output)
        for (int64_t Byte = 0;
             Byte * 8 < In.Value.getBitWidth() && In.Offset + Byte < Length;
             ++Byte)
          Text[Start + In.Offset + Byte] =
              static_cast<char>(In.Value.extractBitsAsZExtValue(8, Byte * 8));
    Text += Delimiter->isNegative()
                ? ' '
                : static_cast<char>(Delimiter->getZExtValue());
  }

  std::string Statements;
  for (const auto &[Stream, Text] : Texts) {
    std::string Escaped;
    raw_string_ostream(Escaped).write_escaped(Text);
    std::string Buffer = formatv(
        "new std::stringbuf(std::string(\"{0}\", {1}))", Escaped, Text.size());
    const auto *Parameter = dyn_cast<Argument>(Stream);
    const auto *Given = find_if(Inputs, [&](const Input &In) {
      return Parameter && In.Kind == Input::Argument &&
             In.ArgNo == Parameter->getArgNo();
    });
    if (Given != Inputs.end())
      Statements += formatv("  new ((void *){0}) std::istream({1});\n",
                            pointer(Given - Inputs.begin()), Buffer);
    else if (isa<GlobalVariable>(Stream))
      Statements += formatv("  std::cin.rdbuf({0});\n", Buffer);
    else
      refuse(diag::CannotFeed);
  }
  return Statements;
}
