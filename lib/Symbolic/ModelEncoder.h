//===- ModelEncoder.h - Calls of modelled functions as terms ----*- C++ -*-===//

#ifndef REFUTE_LIB_SYMBOLIC_MODELENCODER_H
#define REFUTE_LIB_SYMBOLIC_MODELENCODER_H

#include "ObligationEncoder.h"

namespace refute {

/// Carries out the primitives of library models on symbolic values.
class ModelEncoder {
public:
  ModelEncoder(RunState &State, ObligationEncoder &Checks)
      : State(State), Arena(State.Arena), Checks(Checks) {}

  /// Makes the call. Returns its result, or null if it has none.
  Term encode(CallRecord &Call);

private:
  // ModelEncoder.cpp: steps and plain values.
  Term evaluate(const ModelStep &S);
  Term evaluateAs(const ModelStep &S, unsigned Width);
  Term number(const ModelStep &S) {
    return Arena.resize(evaluate(S), 64, false);
  }
  Term holds(const ModelStep &S) {
    return Arena.makeNot(Arena.isZero(evaluate(S)));
  }
  Term compute(const ModelStep &S);
  Term arithmetic(const ModelStep &S);
  Term digits(Term Number, uint64_t Base);
  Term check(const ModelStep &Bytes);
  Term countOf(const ModelStep &Bytes) {
    return evaluateAs(Bytes[1], evaluate(Bytes[0])->width());
  }
  void write(const ModelStep &S);
  void input(const ModelStep &S);
  Term allocate(const ModelStep &S);

  // ModelChoices.cpp: what the arguments leave open.
  Term any(std::optional<llvm::ConstantRange> Domain = std::nullopt);
  Term choose(const ModelStep &S);
  Term chooseLength(const ModelStep &S);
  Term position(Term Text, Term Limit, Term Otherwise);
  Term find(const ModelStep &S);
  Term compare(const ModelStep &S);
  Term parse(const ModelStep &S);
  Term byteAt(Term Text, uint64_t Index);
  Term lengthAt(Term Text);

  RunState &State;
  TermArena &Arena;
  ObligationEncoder &Checks;

  // The call under way.
  CallRecord *Record = nullptr;
  llvm::SmallDenseMap<const ModelStep *, Term, 16> Values;
  /// The condition of the `When` that the run is in.
  Term Guard = nullptr;
  Term Result = nullptr;

  // Earlier calls.
  /// The last parse of each text, and memory after it.
  llvm::DenseMap<Term, std::pair<const CallRecord *, MemoryState>> Parsed;
  Term LastCharacter = nullptr;
};

} // namespace refute

#endif // REFUTE_LIB_SYMBOLIC_MODELENCODER_H
