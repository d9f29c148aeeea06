//===- Stubs.cpp - What a reproducer defines in the program's stead -------===//

#include "Harness.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

#include <set>

using namespace llvm;
using namespace refute;

static std::string symbolOf(const GlobalValue &G) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(G.getName());
  Name.consume_back(".inline");
  return Name.str();
}

/// Defines the variables that no file of the run does, unless the C and C++
/// runtimes depend on theirs.
void Harness::defineVariables() {
  for (const GlobalObject *Used : C.Failing.Reached) {
    const auto *G = dyn_cast<GlobalVariable>(Used);
    std::string Name = symbolOf(*Used);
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
    Provided.insert(symbolOf(*Used));
    if (Used->isDeclaration() || !Linked.insert(Used->getParent()).second)
      continue;
    for (const GlobalValue &G : Used->getParent()->global_values())
      if (!G.isDeclaration() || G.getName().starts_with("__"))
        Provided.insert(symbolOf(G));
      else if (!G.hasDefaultVisibility())
        Hidden.insert(symbolOf(G));
  }

  std::vector<std::string> Flags;
  for (const std::string &Symbol : Wrapped)
    Flags.push_back("-Wl,--wrap=" + Symbol);
  for (const std::string &Symbol : Hidden)
    if (!Provided.contains(Symbol))
      Flags.push_back("-Wl,--defsym=" + Symbol + "=0");
  return Flags;
}

/// Whether the real function can't be left to do what the run needs of it. A
/// text that is parsed already spells the number.
static bool needsStub(Program &P, const ExternalCall &Made) {
  if (!Made.Callee)
    return true;
  if (!Made.IsChosen || Made.Callee->getName().starts_with("__cxa_") ||
      Made.Callee->getName() == diag::DisabledAssert)
    return false;
  const LibraryModel *Model = P.model(*Made.Call, *Made.Callee);
  if (Model && Model->Kind == ModelKind::Inert)
    return Model->Buffer < 0 || Model->ReadsLine;
  return !Model || Model->Kind != ModelKind::Parse;
}

void Harness::defineStubs() {
  std::map<std::string, Calls> BySymbol;
  for (const ExternalCall &Made : C.Failing.External)
    if (Made.Callee)
      BySymbol[symbolOf(*Made.Callee)].push_back(&Made);
  for (const auto &[Symbol, Made] : BySymbol)
    if (any_of(Made, [&](auto *One) { return needsStub(P, *One); })) {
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
      !Handler->isIntrinsic() && !ModelTable::builtin(Handler->getName())) {
    Wrapped.push_back(symbolOf(*Handler));
    Definitions += formatv("void __wrap_{0}(void) {{ __builtin_trap(); }\n\n",
                           Wrapped.back());
  }
}

std::string Harness::stubBody(const ExternalCall &Made) {
  Type *T = Made.Call->getType();
  std::string Text;
  SmallVector<unsigned, 1> Result;
  for (unsigned Index : OfCall[{Made.Call, Made.Occurrence}]) {
    if (Inputs[Index].Kind == Input::Output)
      Text += store(formatv("a{0}", Inputs[Index].ArgNo).str(), Index);
    else if (T->isStructTy())
      Text += store("&result", Index);
    else
      Result.push_back(Index);
  }
  if (T->isVoidTy() || T->isStructTy())
    return Text + (T->isVoidTy() ? "  return;\n" : "  return result;\n");

  const LibraryModel *Model =
      Made.Callee ? P.model(*Made.Call, *Made.Callee) : nullptr;
  if (Model && Model->Chains)
    return Text + "  return a0;\n";
  if (Model && Model->ReadsLine && !Inputs[Result.front()].Value.isZero())
    return Text + formatv("  return a{0};\n", int(Model->Buffer)).str();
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
  bool Forwards = any_of(Made, [&](auto *One) { return !needsStub(P, *One); });

  // Parameters are declared as far as they are used.
  const CallBase *Longest = Made[0]->Call;
  unsigned Count = Forwards ? Longest->arg_size() : 0;
  for (const ExternalCall *One : Made)
    for (unsigned Index : OfCall[{One->Call, One->Occurrence}])
      if (Inputs[Index].Kind == Input::Output && Inputs[Index].ArgNo >= Count)
        std::tie(Longest, Count) =
            std::pair(One->Call, Inputs[Index].ArgNo + 1);
  if (const LibraryModel *Model =
          Symbol.empty() ? nullptr : P.model(*Made[0]->Callee))
    Count = std::max<unsigned>(Count, Model->ReadsLine ? Model->Buffer + 1
                                                       : Model->Chains);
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
    Bodies.push_back(needsStub(P, *One)
                         ? stubBody(*One)
                         : formatv("  return __real_{0}({1});\n", Symbol,
                                   join(Arguments, ", ")));
  Definitions += formatv("{0} {1}({2}) {{\n{3}{4}}\n\n", Result, Name, List,
                         Locals, dispatch(Bodies));
}
