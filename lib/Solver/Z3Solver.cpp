//===- Z3Solver.cpp - The last tier ---------------------------------------===//

#include "Assignment.h"
#include "Tiers.h"
#include "Z3Encoder.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

namespace {

using SolverReference =
    Z3Reference<Z3_solver, Z3_solver_inc_ref, Z3_solver_dec_ref>;

/// Z3 recurses on terms in places, and shares the compiler's stack.
constexpr unsigned MaxDepth = 2000;
constexpr uint64_t UnitsPerCall = 10000, UnitsPerNode = 20, UnitsPerCell = 20;
/// The work that Z3 does for each step of its resource counter.
constexpr uint64_t UnitsPerResource = 5;

class Z3Solver final : public Solver {
public:
  Answer check(Query &Whole, Budget &Work) override;

private:
  Z3_context context();

  /// Created on first use, as that takes milliseconds. No other solver shares
  /// it, because how long Z3 searches depends on what it has seen before.
  std::unique_ptr<_Z3_context, decltype(&Z3_del_context)> Context{
      nullptr, Z3_del_context};
};

} // namespace

Z3_context Z3Solver::context() {
  if (!Context) {
    Z3_config Config = Z3_mk_config();
    Context.reset(Z3_mk_context_rc(Config));
    Z3_del_config(Config);
    // The default handler would end the process.
    Z3_set_error_handler(Context.get(), nullptr);
  }
  return Context.get();
}

static unsigned depthOf(const Query &Q) {
  std::vector<unsigned> Depths(Q.size());
  for (Node N = 0; N != Q.size(); ++N)
    for (Node Operand : Q.operands(N))
      Depths[N] = std::max(Depths[N], Depths[Operand] + 1);
  return Depths.empty() ? 0 : *max_element(Depths);
}

/// The work of turning the query into clauses, which Z3 hardly counts. Products
/// and quotients take a circuit that is square in their width.
static uint64_t costOfSetUp(const Query &Q) {
  uint64_t Units = UnitsPerCall;
  for (Node N = 0; N != Q.size(); ++N) {
    Term T = Q.term(N);
    Op O = T->op();
    bool IsSquare = (O >= Op::UDiv && O <= Op::SRem) || O == Op::FMul ||
                    O == Op::FDiv ||
                    ((O == Op::Mul || O == Op::MulOverflows) &&
                     !T->operand(1)->isConstant());
    uint64_t Width = IsSquare ? T->operand(0)->width() : 0;
    Units += UnitsPerNode + T->width() + UnitsPerCell * Width * Width;
  }
  return Units;
}

/// The resources that the context of \p S has used so far.
static uint64_t resourcesUsed(Z3_context C, Z3_solver S) {
  Z3Reference<Z3_stats, Z3_stats_inc_ref, Z3_stats_dec_ref> Stats(
      C, Z3_solver_get_statistics(C, S));
  for (unsigned I = 0, E = Z3_stats_size(C, Stats); I != E; ++I)
    if (StringRef(Z3_stats_get_key(C, Stats, I)) == "rlimit count")
      return Z3_stats_is_uint(C, Stats, I)
                 ? Z3_stats_get_uint_value(C, Stats, I)
                 : uint64_t(Z3_stats_get_double_value(C, Stats, I));
  return 0;
}

static Z3_lbool solve(Z3_context C, Z3_solver S, Budget &Work) {
  Z3Reference<Z3_params, Z3_params_inc_ref, Z3_params_dec_ref> Params(
      C, Z3_mk_params(C));
  // To Z3, zero means no limit.
  Z3_params_set_uint(
      C, Params, Z3_mk_string_symbol(C, "rlimit"),
      std::min<uint64_t>(Work.left() / UnitsPerResource + 1, INT_MAX));
  // Signals are the host's.
  Z3_params_set_bool(C, Params, Z3_mk_string_symbol(C, "ctrl_c"), false);
  Z3_solver_set_params(C, S, Params);
  uint64_t Before = resourcesUsed(C, S);
  Z3_lbool Result = Z3_solver_check(C, S);
  Work.spend((resourcesUsed(C, S) - Before) * UnitsPerResource);
  return Result;
}

static Model readModel(Z3_context C, Z3_solver S, const Query &Q,
                       Z3Encoder &Encoder) {
  Z3Reference<Z3_model, Z3_model_inc_ref, Z3_model_dec_ref> Found(
      C, Z3_solver_get_model(C, S));
  Model Result;
  for (Node N : Q.variables()) {
    Z3_ast Numeral = nullptr;
    if (!Z3_model_eval(C, Found, Encoder.bits(N), /*model_completion=*/true,
                       &Numeral) ||
        !Z3_is_numeral_ast(C, Numeral))
      continue;
    Term Variable = Q.term(N);
    APInt Value(Variable->width(), Z3_get_numeral_string(C, Numeral), 10);
    if (Variable->domain().contains(Value))
      Result.set(Variable, Value);
  }
  return Result;
}

/// The conjuncts, without the subterms that have one value whatever the
/// variables are. Z3 would build circuits for them.
static SmallVector<Term> withoutForegone(const Query &Q) {
  TermArena &Arena = Q.arena();
  Rewriter Reduce(Arena, [&](Term T) {
    ConstantRange Range = Arena.range(T);
    return Range.isSingleElement() ? Arena.constant(Range.getLower()) : nullptr;
  });
  return map_to_vector(Q.conjuncts(),
                       [&](Node N) { return Reduce(Q.term(N)); });
}

Answer Z3Solver::check(Query &Whole, Budget &Work) {
  if (!Work.spend(3 * Whole.size()))
    return Answer::unknown();
  Query Q(Whole.arena(), withoutForegone(Whole));
  uint64_t SetUp = costOfSetUp(Q);
  if (SetUp > Work.left() / 2 || depthOf(Q) > MaxDepth)
    return Answer::unknown();
  Work.spend(SetUp);
  TimeTraceScope Scope("refute: Z3");
  Z3_context C = context();
  Z3Encoder Encoder(C, Q);
  SolverReference S(
      C, Z3_mk_solver_for_logic(C, Z3_mk_string_symbol(C, Encoder.usesFloats()
                                                              ? "QF_FPBV"
                                                              : "QF_BV")));
  for (Z3_ast Assertion : Encoder.assertions())
    Z3_solver_assert(C, S, Assertion);
  Z3_lbool Result = solve(C, S, Work);
  if (Result != Z3_L_TRUE)
    return Result == Z3_L_FALSE ? Answer::unsatisfiable() : Answer::unknown();
  Assignment Values(Whole, readModel(C, S, Q, Encoder), Work);
  return Values.satisfies() ? Answer::satisfiable(Values.model())
                            : Answer::unknown();
}

std::unique_ptr<Solver> refute::createZ3Solver() {
  return std::make_unique<Z3Solver>();
}
