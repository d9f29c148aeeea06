//===- AssessCalls.cpp - What calls that were passed over may do ----------===//

#include "Assessor.h"
#include "refute/Basic/Diagnostics.h"

using namespace llvm;
using namespace refute;

/// Whether nothing can fail in \p Call, which was not entered.
bool Assessor::isHarmless(Trace &Run, const CallRecord &Call) {
  Program &P = Summaries.program();
  const Effects &Does = *Call.Known;
  if (P.options().Checks.contains(Check::Bounds)) {
    auto IsAtRisk = [&](Term Base) {
      return Run.Heap.objectAt(Base) || Run.Heap.mayPointIntoArray(Base);
    };
    if ((Does.Reads && Run.Heap.holdsArrayAddress(Call.Time)) ||
        Run.mayOverrunMember(Call) || any_of(Run.mayOverrun(Call), IsAtRisk))
      return false;
  }
  if (Run.mayCallBack(Call) || Run.Flaws.givesUnfitPointer(Call) ||
      Run.Flaws.givesUnsetValue(Call) || Run.Flaws.mayFindFlaw(Call))
    return false;
  if (!hasCheckedObligations(Does, P.options().Checks) ||
      (!Call.Call->isIndirectCall() && isInSafeCallee(Call.In)))
    return true;
  // By induction: the frame that makes the call was entered from the root with
  // its preconditions proved, so it does nothing that the root does not.
  if (Call.IsRecursive && Call.Callee == Run.root().Function)
    return true;
  return isSafe(*Call.Callee) &&
         Summaries.of(*Call.Callee).Preconditions.empty();
}

/// Whether \p Run may take the address of a function that can fail.
bool Assessor::namesFallibleFunction(Trace &Run) {
  Program &P = Summaries.program();
  auto CanFail = [&](const Function *F) {
    const Effects *Does = Summaries.effectsOf(*F);
    return Does && hasCheckedObligations(*Does, P.options().Checks);
  };
  const Effects *Own = Summaries.effectsOf(*Run.root().Function);
  if (!Own || !Own->NamesFunction)
    return false;
  return any_of(Run.Calls,
                [](const CallRecord &Call) {
                  return Call.Known && Call.Known->NamesFunction;
                }) ||
         any_of(Run.globals(), [&](Term Global) {
           return Run.Variables.is(Global, Origin::Object) &&
                  any_of(P.functionsAt(
                             *cast<Constant>(Run.Variables[Global].Source)),
                         CanFail);
         });
}

/// Whether \p Call may go through a pointer of which the run knows nothing, or
/// hands a runtime code that the compiler has outlined.
static bool goesThroughPointer(Program &P, const CallRecord &Call) {
  if (Call.Model)
    return Call.Model->has(Primitive::EndCatch);
  if (Call.Known)
    return Call.Known->CallsIndirectly;
  return (!Call.Callee && !Call.Call->isInlineAsm()) ||
         any_of(Call.Call->args(), [&](const Value *Given) {
           const auto *F = dyn_cast<Function>(Given);
           return F && !F->isDeclaration() &&
                  P.host(*F).role(*F) == FunctionRole::Library;
         });
}

/// A function's address may be among those that the run has lost track of.
void Assessor::judgeIndirectCalls(Examination &E, Assessment &Result) {
  auto Call =
      find_if(E.Run.Calls, std::bind_front(goesThroughPointer,
                                           std::ref(Summaries.program())));
  if (Call != E.Run.Calls.end() && namesFallibleFunction(E.Run))
    Result.Unchecked
        .emplace_back(Judgement{Verdict::Undecided, Reason::CallsLostFunction,
                                Call->Call})
        .addRunning(Call->In);
}

void Assessor::judgeCalls(Examination &E, Assessment &Result) {
  for (const CallRecord &Call : E.Run.Calls) {
    if (Call.isUnknown() && !Call.Call->isInlineAsm() &&
        !(Call.Callee &&
          (Call.Callee->hasFnAttribute(UncheckedAssertAttribute) ||
           Call.Callee->hasFnAttribute(ProvedAttribute))))
      Result.assume({Assumption::DoesNotFail, nullptr, Call.Callee}, Call.In);
    if (!Call.Known)
      continue;
    Result.PassedOver.insert(Call.Callee);
    // Any other call is undecided, until a later run enters it and sees what
    // it assumes.
    bool IsHarmless = isHarmless(E.Run, Call);
    if (const Assessment *Callee = find(*Call.Callee))
      for (const Assumption &What : make_first_range(Callee->Assumptions))
        Result.assume(What, Call.In);
    else if (IsHarmless && Call.Known->CallsUnknown)
      Result.assume({Assumption::CalleesDoNotFail, nullptr, Call.Callee},
                    Call.In);
    if (IsHarmless) {
      requireForCallee(E, Call, Result);
      continue;
    }
    Result.IsTooDeep |= Call.IsTooDeep || isTooDeep(*Call.Callee);
    Judgement &Skipped = Result.Unchecked.emplace_back(Judgement{
        Verdict::Undecided,
        Call.IsRecursive ? Reason::RecursiveCall : Reason::CalleeNotEntered,
        Call.Call, Call.Callee, 0, Call.IsRecursive});
    Skipped.addRunning(Call.In);
  }
}
