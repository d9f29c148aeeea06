//===- Reproducer.cpp - A program that makes a failure happen -------------===//

#include "Reproducer.h"
#include "Harness.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace refute;

/// The flags that make the failure of \p O stop the program and say where.
static StringRef detectors(const Obligation &O) {
  switch (O.Shape) {
  case Obligation::Divisor:
    return "-fsanitize=address,integer-divide-by-zero";
  case Obligation::FloatDivisor:
    return "-fsanitize=address,float-divide-by-zero";
  case Obligation::Quotient:
  case Obligation::Arithmetic:
  case Obligation::Conversion:
    return "-fsanitize=address,signed-integer-overflow";
  case Obligation::ShiftCount:
    return "-fsanitize=address,shift-exponent";
  case Obligation::Subscript:
  case Obligation::Access:
    return "-fsanitize=address,array-bounds,local-bounds -fno-builtin "
           "-fstrict-flex-arrays=1 -D_GLIBCXX_ASSERTIONS";
  case Obligation::Dereference:
    return "-fsanitize=address,null,nonnull-attribute -fno-builtin";
  case Obligation::Liveness:
  case Obligation::Release:
    return "-fsanitize=address -fno-builtin";
  case Obligation::Use:
    return "-fsanitize=memory -fno-builtin";
  case Obligation::Assertion:
  case Obligation::Folded:
    return O.Shape == Obligation::Assertion &&
                   cast<CallBase>(O.At)->hasFnAttr(SwitchedOffAttribute)
               ? "-fsanitize=address -UNDEBUG"
               : "-fsanitize=address";
  }
  llvm_unreachable("unknown shape of obligation");
}

/// The first file is the one that the program includes.
static std::string script(ArrayRef<BuildFacts> Files, const Obligation &Failure,
                          ArrayRef<std::string> LinkerFlags, StringRef Suffix) {
  std::string Text = formatv(
      "#!/bin/sh\n# {0}\nset -e\n"
      "program=$(cd \"$(dirname \"$0\")\" && pwd)/$(basename \"$0\" .sh)\n"
      "checks='{1} -fno-sanitize-recover=all'\n",
      diag::ScriptHeading, detectors(Failure));
  std::string Objects;
  for (auto [Index, File] : enumerate(Files)) {
    std::string Object = formatv("\"$program.{0}.o\"", Index);
    Text += formatv("cd {0}\nclang-22 -x {1} {2} \\\n"
                    "  -g -w -ffunction-sections -fdata-sections $checks \\\n"
                    "  -c {3} -o {4}\n",
                    shellWord(File.Directory), File.IsCxx ? "c++" : "c",
                    join(map_range(File.Flags, shellWord), " "),
                    Index ? shellWord(File.Source)
                          : ("\"$program" + Suffix + "\"").str(),
                    Object);
    Objects += " " + Object;
  }
  bool HasCxx = any_of(Files, [](const BuildFacts &F) { return F.IsCxx; });
  Text +=
      formatv("clang{0}-22 $checks{1} -o \"$program\" -no-pie -lm \\\n"
              "  -Wl,--gc-sections,--unresolved-symbols=ignore-all,-z,muldefs",
              HasCxx ? "++" : "", Objects);
  for (const std::string &Flag : LinkerFlags)
    Text += " \\\n  " + shellWord(Flag);
  return Text + "\nrm" + Objects +
         "\nASAN_OPTIONS=handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
         "detect_leaks=0:new_delete_type_mismatch=0 \\\n"
         "  UBSAN_OPTIONS=print_stacktrace=1 exec \"$program\"\n";
}

/// Whether what is built for \p Target runs here, and can be linked as the
/// script links it.
static bool isNative(const Triple &Target) {
  Triple Host(sys::getProcessTriple());
  return Target.isOSBinFormatELF() && Target.getArch() == Host.getArch() &&
         Target.getOS() == Host.getOS();
}

/// Whether the failure leaves a member array but not its struct, and is no
/// subscript of the member itself, which UBSan would check.
static bool staysInStruct(Program &P, const ReplayResult &Run) {
  const auto *Element = dyn_cast_or_null<GetElementPtrInst>(Run.Failure->Site);
  if (Run.Failure->Shape != Obligation::Subscript || !Element ||
      Element->getNumIndices() != 1)
    return Run.Outside.IsMember;
  const Value *Array = Element->getPointerOperand();
  int64_t Offset = 0;
  const auto *Whole = dyn_cast<AllocaInst>(
      GetPointerBaseWithConstantOffset(Array, Offset, P.layout()));
  uint64_t Place =
      Offset + Run.Operand.getSExtValue() *
                   P.layout().getTypeAllocSize(Element->getSourceElementType());
  return sourceOf(*Array, P.layout()).Size &&
         (!Whole || Place < P.sizeOf(*Whole).value_or(0));
}

Reproducer refute::reproduce(Program &P, const Counterexample &C,
                             const Finding &Said) {
  auto Refused = [](std::string Reason) {
    Reproducer None;
    None.Obstacle = std::move(Reason);
    return None;
  };
  if (!isNative(P.module().getTargetTriple()))
    return Refused(diag::ForeignTarget);
  if (C.Kind == Check::Lifetime &&
      C.Failing.Misused.Family == BlockFamily::Stream)
    return Refused(diag::ClosedStream);
  if (const Obligation &O = *C.Failing.Failure;
      O.IsOnArgument || (O.IsOnResult && O.Kind == Check::Lifetime))
    return Refused(diag::UseIsUnseen);
  if (staysInStruct(P, C.Failing))
    return Refused(diag::StaysInStruct);

  SmallSetVector<Host *, 2> Hosts;
  for (const GlobalObject *Used : C.Failing.Reached)
    if (!Used->isDeclaration())
      Hosts.insert(&P.host(*Used));
  SmallVector<BuildFacts, 2> Files;
  for (Host *Owner : Hosts) {
    std::optional<BuildFacts> File = Owner->build();
    if (!File)
      return Refused(diag::NoSourceFile);
    Files.push_back(std::move(*File));
  }
  const BuildFacts &Main = Files.front();
  if (StringRef(Main.Source).find_first_of("\"\r\n") != StringRef::npos)
    return Refused(diag::CannotInclude);

  Harness Code(P, C, Main.IsCxx);
  std::string Body = Code.write();
  if (!Code.obstacle().empty())
    return Refused(Code.obstacle());
  Reproducer Result;
  Result.Suffix = Main.IsCxx ? ".cpp" : ".c";
  Result.Program = formatv("{0}\n#include \"{1}\"\n\n{2}",
                           comment(formatv("{0}:{1}: {2}", Said.Span.File,
                                           Said.Span.Caret.Line, Said.Message)
                                       .str()),
                           Main.Source, Body);
  Result.Script =
      script(Files, *C.Failing.Failure, Code.linkerFlags(), Result.Suffix);
  return Result;
}
