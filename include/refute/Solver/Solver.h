//===- Solver.h - The three-way solver interface ----------------*- C++ -*-===//

#ifndef REFUTE_SOLVER_SOLVER_H
#define REFUTE_SOLVER_SOLVER_H

#include "refute/Basic/Budget.h"
#include "refute/Logic/Model.h"

namespace refute {

class Query;

class Answer {
public:
  static Answer satisfiable(Model M) { return {Satisfiable, std::move(M)}; }
  static Answer unsatisfiable() { return {Unsatisfiable, {}}; }
  static Answer unknown() { return {Unknown, {}}; }

  bool isSatisfiable() const { return Status == Satisfiable; }
  bool isUnsatisfiable() const { return Status == Unsatisfiable; }
  bool isUnknown() const { return Status == Unknown; }

  /// Of a satisfiable query: every conjunct evaluates to true under it.
  const Model &model() const { return Values; }

private:
  enum StatusType : uint8_t { Satisfiable, Unsatisfiable, Unknown };
  Answer(StatusType Status, Model Values)
      : Status(Status), Values(std::move(Values)) {}

  StatusType Status;
  Model Values;
};

/// One way to decide whether some truth values can all be true at once.
class Solver {
public:
  virtual ~Solver();

  /// Answers `unknown` rather than overspend \p Work.
  virtual Answer check(Query &Q, Budget &Work) = 0;
};

} // namespace refute

#endif
