//===- Reproducer.cpp - A program that makes a failure happen -------------===//

#include "Reproducer.h"
#include "Harness.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "refute/Explain/Explain.h"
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
  case Obligation::Index:
  case Obligation::Precondition:
    return "-fsanitize=address -D_GLIBCXX_ASSERTIONS "
           "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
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

/// Up to the command that runs the program. With a \p Suffix, the source of the
/// script's own name is built in place of the first file.
static std::string script(StringRef Heading, ArrayRef<BuildFacts> Files,
                          const Obligation &Failure,
                          ArrayRef<std::string> LinkerFlags, StringRef Suffix) {
  std::string Text = formatv(
      "#!/bin/sh\n# {0}\nset -e\n"
      "program=$(cd \"$(dirname \"$0\")\" && pwd)/$(basename \"$0\" .sh)\n"
      "checks='{1} -fno-sanitize-recover=all'\n",
      Heading, detectors(Failure));
  std::string Objects;
  for (auto [Index, File] : enumerate(Files)) {
    std::string Object = formatv("\"$program.{0}.o\"", Index);
    Text +=
        formatv("cd {0}\nclang-22 -x {1} {2} \\\n"
                "  -g -w -ffunction-sections -fdata-sections $checks \\\n"
                "  -c {3} -o {4}\n",
                shellWord(File.Directory), File.IsCxx ? "c++" : "c",
                join(map_range(File.Flags, shellWord), " "),
                Index || Suffix.empty() ? shellWord(File.Source)
                                        : ("\"$program" + Suffix + "\"").str(),
                Object);
    Objects += " " + Object;
  }
  bool HasCxx = any_of(Files, [](const BuildFacts &F) { return F.IsCxx; });
  Text +=
      formatv("clang{0}-22 $checks{1} -o \"$program\" -no-pie -lm \\\n"
              "  -Wl,--gc-sections,--unresolved-symbols=ignore-all,-z,muldefs",
              HasCxx ? "++" : "", Objects);
  if (is_contained(Files.front().Flags, "-stdlib=libc++"))
    Text += " -stdlib=libc++";
  for (const std::string &Flag : LinkerFlags)
    Text += " \\\n  " + shellWord(Flag);
  return Text + "\nrm" + Objects + "\n";
}

static constexpr StringLiteral SanitizerOptions =
    "ASAN_OPTIONS=handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
    "detect_leaks=0:new_delete_type_mismatch=0:allocator_may_return_null=1 \\\n"
    "  UBSAN_OPTIONS=print_stacktrace=1";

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

static Reproducer refused(std::string Reason) {
  Reproducer None;
  None.Obstacle = std::move(Reason);
  return None;
}

/// Why no program could show the failure; null if one can.
static const char *obstacle(Program &P, const Counterexample &C) {
  if (!isNative(P.module().getTargetTriple()))
    return diag::ForeignTarget;
  if (Annotation::of(*C.Failing.Failure->At))
    return diag::AnnotationIsNotRun;
  if (C.Kind == Check::Lifetime &&
      C.Failing.Misused.Family == BlockFamily::Stream)
    return diag::ClosedStream;
  if (const Obligation &O = *C.Failing.Failure;
      O.Kind == Check::Lifetime && (O.IsOnArgument || O.IsOnResult))
    return diag::UseIsUnseen;
  return staysInStruct(P, C.Failing) ? diag::StaysInStruct : nullptr;
}

static std::string heading(const Finding &Said) {
  return comment(formatv("{0}:{1}: {2}", Said.Span.File, Said.Span.Caret.Line,
                         Said.Message)
                     .str());
}

Reproducer refute::reproduce(Program &P, const Counterexample &C,
                             const Finding &Said) {
  if (const char *Why = obstacle(P, C))
    return refused(Why);

  if (const Obligation &O = *C.Failing.Failure;
      O.Shape == Obligation::Precondition &&
      (O.condition().contains("iterator") ||
       memberOf(*O.At).starts_with("std::list")))
    return refused(diag::NoLibraryAssert);
  SmallSetVector<Host *, 2> Hosts;
  for (const GlobalObject *Used : C.Failing.Reached)
    if (!Used->isDeclaration())
      Hosts.insert(&P.host(*Used));
  SmallVector<BuildFacts, 2> Files;
  for (Host *Owner : Hosts) {
    std::optional<BuildFacts> File = Owner->build();
    if (!File)
      return refused(diag::NoSourceFile);
    Files.push_back(std::move(*File));
  }
  const BuildFacts &Main = Files.front();
  if (StringRef(Main.Source).find_first_of("\"\r\n") != StringRef::npos)
    return refused(diag::CannotInclude);

  // The type of a list or a map may have a private name.
  if (any_of(C.Failing.Inputs, [](const Input &In) {
        return In.Container &&
               In.Container->Field.Kind == ContainerField::Chain;
      }))
    Files.front().Flags.emplace_back("-fno-access-control");
  Harness Code(P, C, Main.IsCxx);
  std::string Body = Code.write();
  if (!Code.obstacle().empty())
    return refused(Code.obstacle());
  Reproducer Result;
  Result.Suffix = Main.IsCxx ? ".cpp" : ".c";
  Result.Program =
      formatv("{0}\n#include \"{1}\"\n\n{2}", heading(Said), Main.Source, Body);
  Result.Script = script(diag::ScriptHeading, Files, *C.Failing.Failure,
                         Code.linkerFlags(), Result.Suffix) +
                  SanitizerOptions.str() + " exec \"$program\"\n";
  return Result;
}

Reproducer refute::reproduce(Program &P, const Counterexample &C,
                             const Finding &Said, const ProcessRun &Run) {
  if (const char *Why = obstacle(P, C))
    return refused(Why);
  Reproducer Result;
  SmallVector<BuildFacts, 2> Files;
  if (!Run.Caller.empty()) {
    Result.Suffix = ".c";
    Result.Program = heading(Said) + "\n" + Run.Caller;
    Files.emplace_back().Directory = ".";
  }
  for (const Module *Unit : Run.Modules) {
    std::optional<BuildFacts> File =
        P.host(*Unit->global_values().begin()).build();
    if (!File)
      return refused(diag::NoSourceFile);
    Files.push_back(std::move(*File));
  }
  Result.Input = Run.Contents;
  Result.Script = script(diag::InputScriptHeading, Files, *C.Failing.Failure,
                         Run.LinkerFlags, Result.Suffix);
  // The folder and the environment hold only what those of the run did.
  std::string Name =
      shellWord("../" + (Run.Name.empty() ? "program" : Run.Name));
  Result.Script +=
      formatv("rm -rf \"$program.d\"\nmkdir -p \"$program.d/.run\"\ncd "
              "\"$program.d/.run\"\nmv \"$program\" {0}\n",
              Name);
  if (!Run.FileName.empty() && Run.FileName != "." && Run.FileName != "..")
    Result.Script +=
        "cp \"$program.input\" " + shellWord("./" + Run.FileName) + "\n";
  Result.Script += formatv(
      "exec env -i PATH=\"$PATH\" \\\n  {0} \\\n  {1}{2} <\"$program.input\"\n",
      SanitizerOptions, Name, Run.Arguments);
  return Result;
}
