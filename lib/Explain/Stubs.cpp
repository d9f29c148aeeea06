//===- Stubs.cpp - What a reproducer defines in the program's stead -------===//

#include "Harness.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

#include <set>

using namespace llvm;
using namespace refute;

/// Defines the variables that no file of the run does, unless the C and C++
/// runtimes depend on theirs.
void Harness::defineVariables() {
  for (const GlobalObject *Used : C.Failing.Reached) {
    const auto *G = dyn_cast<GlobalVariable>(Used);
    std::string Name = libraryName(*Used).str();
    if (!G || !G->isDeclaration() || Name.starts_with("_ZT") ||
        Name.starts_with("__") ||
        is_contained({"stdin", "stdout", "stderr", "environ"}, StringRef(Name)))
      continue;
    Declarations += formatv("__asm__(\".{0} {1}, {2}, 64\");\n",
                            G->isThreadLocal() ? "tls_common" : "comm", Name,
                            P.sizeOf(*G).value_or(1 << 20));
    Supplied.insert(G);
  }
}

/// What the run does not use may stay undefined, but the linker lets that pass
/// only for symbols that a shared library could have.
std::vector<std::string> Harness::linkerFlags() const {
  std::set<std::string> Hidden, Provided(Wrapped.begin(), Wrapped.end());
  SmallPtrSet<const Module *, 2> Linked;
  for (const GlobalObject *Used : C.Failing.Reached) {
    Provided.insert(libraryName(*Used).str());
    if (Used->isDeclaration() || !Linked.insert(Used->getParent()).second)
      continue;
    for (const GlobalValue &G : Used->getParent()->global_values())
      if (!G.isDeclaration() || G.getName().starts_with("__"))
        Provided.insert(libraryName(G).str());
      else if (!G.hasDefaultVisibility())
        Hidden.insert(libraryName(G).str());
  }

  std::vector<std::string> Flags;
  for (const std::string &Symbol : Wrapped)
    Flags.push_back("-Wl,--wrap=" + Symbol);
  for (const std::string &Symbol : Hidden)
    if (!Provided.contains(Symbol))
      Flags.push_back("-Wl,--defsym=" + Symbol + "=0");
  return Flags;
}

/// Whether the real function can't be left to do what the run needs of it.
static bool needsStub(const ExternalCall &Made) {
  return !Made.Callee ||
         (Made.IsChosen && !Made.Callee->getName().starts_with("__cxa_") &&
          !(Made.Call->getType()->isVoidTy() &&
            builtinHas(Made.Callee->getName(), Primitive::Release)) &&
          memberOf(*Made.Call).empty() &&
          !Made.Callee->hasFnAttribute(UncheckedAssertAttribute));
}

void Harness::defineStubs() {
  std::map<std::string, Calls> BySymbol;
  for (const ExternalCall &Made : C.Failing.External)
    if (Made.Callee)
      BySymbol[libraryName(*Made.Callee).str()].push_back(&Made);
  for (const auto &[Symbol, Made] : BySymbol)
    if (any_of(Made, [&](auto *One) { return needsStub(*One); })) {
      Wrapped.push_back(Symbol);
      defineStub(Symbol, Made);
    }
  for (const auto &[Index, Made] : Callbacks)
    defineStub("", Made);

  const Obligation &Failure = *C.Failing.Failure;
  const Function *Handler = Failure.Shape == Obligation::Assertion
                                ? Program::callee(*cast<CallBase>(Failure.At))
                                : nullptr;
  if (Handler && P.canonical(*Handler).isDeclaration() &&
      !Handler->isIntrinsic() &&
      !builtinHas(Handler->getName(), Primitive::Do)) {
    Wrapped.push_back(libraryName(*Handler).str());
    Definitions += formatv("void __wrap_{0}(void) {{ __builtin_trap(); }\n\n",
                           Wrapped.back());
  }
}

/// The statement that does \p Use, so that a sanitizer sees it.
static std::string imitate(const ArgumentUse &Use) {
  switch (Use.Kind) {
  case ArgumentUse::Reads:
    return Use.Bytes ? formatv("  (void)((volatile char *)a{0})[{1}];\n",
                               Use.ArgNo, Use.Bytes - 1)
                           .str()
                     : "";
  case ArgumentUse::Fills:
    return formatv("  __builtin_memset(a{0}, 0, {1});\n", Use.ArgNo, Use.Bytes);
  case ArgumentUse::StoresNumber:
    return formatv("  *(__UINT{1}_TYPE__ *)a{0} = {2};\n", Use.ArgNo,
                   8 * Use.Bytes, Use.Value);
  case ArgumentUse::StoresBlock:
    return formatv("  *(void **)a{0} = __builtin_calloc({1}, 1);\n", Use.ArgNo,
                   Use.Bytes);
  }
  llvm_unreachable("unknown use of an argument");
}

std::string Harness::stubBody(const ExternalCall &Made) {
  Type *T = Made.Call->getType();
  std::string Text;
  SmallVector<unsigned, 1> Result;
  bool HasBlock = false;
  for (const ArgumentUse &Use : Made.Uses) {
    Text += imitate(Use);
    HasBlock |= Use.Kind == ArgumentUse::StoresBlock;
  }
  for (unsigned Index : OfCall[{Made.Call, Made.Occurrence}]) {
    if (Inputs[Index].Kind == Input::Output)
      Text += store(
          formatv("{0}a{1}", HasBlock ? "*(char **)" : "", Inputs[Index].ArgNo)
              .str(),
          Index);
    else if (T->isStructTy())
      Text += store("&result", Index);
    else
      Result.push_back(Index);
  }
  if (T->isVoidTy() || T->isStructTy())
    return Text + (T->isVoidTy() ? "  return;\n" : "  return result;\n");

  if (Made.Returned)
    return Text + formatv("  return a{0};\n", *Made.Returned).str();
  return Text + "  return " +
         valueOf(Result, T, !Made.Call->hasRetAttr(Attribute::ZExt)) + ";\n";
}

/// One case for each stretch of calls that do the same.
static std::string dispatch(ArrayRef<std::string> Bodies) {
  if (all_equal(Bodies))
    return Bodies.front();
  std::string Text = "  static int calls;\n  switch (calls++) {\n";
  for (size_t First = 0, End; First != Bodies.size(); First = End) {
    End = First + Bodies.drop_front(First)
                      .take_while([&](auto &B) { return B == Bodies[First]; })
                      .size();
    if (End == Bodies.size())
      Text += "  default:\n";
    else if (End == First + 1)
      Text += formatv("  case {0}:\n", First);
    else
      Text += formatv("  case {0} ... {1}:\n", First, End - 1);
    for (StringRef Line : split(StringRef(Bodies[First]).drop_back(), '\n'))
      Text += ("  " + Line + "\n").str();
  }
  return Text + "  }\n";
}

/// Stands in for \p Symbol, or if that is empty, for the target of a pointer.
void Harness::defineStub(StringRef Symbol, const Calls &Made) {
  std::string Name = Symbol.empty()
                         ? formatv("refute_callback{0}", Made[0]->Through).str()
                         : ("__wrap_" + Symbol).str();
  bool Forwards = any_of(Made, [&](auto *One) { return !needsStub(*One); });

  // Parameters are declared as far as they are used.
  const CallBase *Longest = Made[0]->Call;
  unsigned Count = Forwards ? Longest->arg_size() : 0;
  for (const ExternalCall *One : Made) {
    auto Declare = [&](unsigned ArgNo) {
      if (ArgNo >= Count)
        std::tie(Longest, Count) = std::pair(One->Call, ArgNo + 1);
    };
    for (unsigned Index : OfCall[{One->Call, One->Occurrence}])
      if (Inputs[Index].Kind == Input::Output)
        Declare(Inputs[Index].ArgNo);
    for (const ArgumentUse &Use : One->Uses)
      Declare(Use.ArgNo);
    if (One->Returned)
      Declare(*One->Returned);
  }
  SmallVector<std::string> Parameters, Arguments;
  for (unsigned ArgNo : seq(Count)) {
    Arguments.push_back(formatv("a{0}", ArgNo));
    Parameters.push_back(typeName(Longest->getArgOperand(ArgNo)->getType()) +
                         " " + Arguments.back());
  }
  std::string List = Count ? join(Parameters, ", ") : "void";

  std::string Result, Locals;
  if (auto *Record = dyn_cast<StructType>(Longest->getType())) {
    Result = Name + "_result";
    Declarations += "typedef struct {";
    for (auto [Index, Field] : enumerate(Record->elements()))
      Declarations += formatv(" {0} part{1};", typeName(Field), Index);
    Declarations += " } " + Result + ";\n";
    Locals = "  " + Result + " result = {0};\n";
  } else {
    Result =
        typeName(Longest->getType(), !Longest->hasRetAttr(Attribute::ZExt));
  }
  if (Forwards || Symbol.empty())
    Declarations += formatv("{0} {1}({2});\n", Result,
                            Forwards ? "__real_" + Symbol.str() : Name, List);

  SmallVector<std::string> Bodies;
  for (const ExternalCall *One : Made)
    Bodies.push_back(needsStub(*One) ? stubBody(*One)
                                     : formatv("  return __real_{0}({1});\n",
                                               Symbol, join(Arguments, ", ")));
  Definitions += formatv("{0} {1}({2}) {{\n{3}{4}}\n\n", Result, Name, List,
                         Locals, dispatch(Bodies));
}
