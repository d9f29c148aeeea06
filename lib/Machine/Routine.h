//===- Routine.h - A function as the machine runs it ------------*- C++ -*-===//

#ifndef REFUTE_LIB_MACHINE_ROUTINE_H
#define REFUTE_LIB_MACHINE_ROUTINE_H

#include "refute/Census/ObligationCensus.h"
#include "refute/Machine/Trail.h"
#include "llvm/ADT/SmallVector.h"

namespace refute::machine {

class Loader;
struct Native;

/// A register of a frame. Constants have the negative ones, and the parameters
/// come first among the others. A struct takes one for each of its scalars.
using Register = int32_t;

/// One operation. Those that compute put their result on A, B and C into To.
/// The others are:
///
/// - Move: To = A.
/// - Index: To = A + B * C, where B is signed and has From bits.
/// - Load and Store: To from, or B to, the From bytes at A plus the number C.
/// - Allocate: To = a variable of A * B bytes.
/// - BeginLife and EndLife: of the variable at A.
/// - Require: the run fails unless A holds. B and C are for the warning.
/// - Jump: along edge B.
/// - Branch: along edge B if A holds, and else along the next.
/// - Switch: on A, by table B.
/// - Call: the call site B.
/// - Return: the B registers from A on.
/// - Resume: unwinding with the exception A.
/// - StartList: To = the address of the variable arguments.
struct Step {
  Opcode Op;
  uint8_t Width = 64, From = 64;
  Register To = 0, A = 0, B = 0, C = 0;
};

/// Where a step comes from.
struct StepOrigin {
  const llvm::Instruction *At;
  /// Of a Require.
  const Obligation *Checked = nullptr;
};

struct Edge {
  /// The first step of the block, and how many that has.
  uint32_t Target = 0, Cost = 0;
  PlaceId Way = 0;
  /// About how many steps of code only this edge leads to.
  uint32_t Behind = 0;
  /// The moves that set the block's phis, in an order that is safe.
  uint32_t FirstMove = 0, EndMove = 0;
};

struct SwitchTable {
  SwitchWays Ways;
  /// The edge of the default. Those of the cases follow, in their order.
  uint32_t FirstEdge = 0;
};

struct Routine;

struct CallSite {
  const llvm::CallBase *Call = nullptr;
  /// The function that it names; else Pointer holds its address.
  const llvm::Function *Named = nullptr;
  Register Pointer = 0;
  /// What it last went to, which is known to fit.
  const Routine *Callee = nullptr;
  llvm::SmallVector<Register, 4> Arguments;
  /// Whether it names Callee, which has steps and takes Arguments as they are.
  bool IsDirect = false;
  /// The arguments that are passed by value in memory, and their sizes.
  llvm::SmallVector<std::pair<unsigned, uint64_t>, 0> Copied;
  Register Result = 0;
  unsigned Results = 0, ResultWidth = 64;
  PlaceId Place = 0;
  /// Of an `invoke`: the edge to its landing pad, and the registers of that.
  uint32_t UnwindEdge = 0;
  Register Pad = 0;
};

/// A function, translated once for all runs. With neither steps nor Builtin, it
/// is unknown.
struct Routine {
  const llvm::Function *Source = nullptr;
  const Native *Builtin = nullptr;
  /// Whether it is part of the machine's own library, and whether it is that or
  /// comes from a system header.
  bool InRuntime = false, InLibrary = false;
  bool IsVariadic = false;
  PlaceId Place = 0;
  unsigned Parameters = 0, Registers = 0, EntryCost = 0;

  std::vector<Step> Steps;
  std::vector<StepOrigin> Origins;
  /// As they lie below register zero.
  std::vector<Word> Constants;
  std::vector<Edge> Edges;
  std::vector<std::pair<Register, Register>> Moves;
  std::vector<SwitchTable> Switches;
  mutable std::vector<CallSite> Calls;
};

/// Fills in \p Into, whose Source has a body.
void translate(Routine &Into, Loader &Symbols);

} // namespace refute::machine

#endif // REFUTE_LIB_MACHINE_ROUTINE_H
