#include "smt/script.hpp"

#include <algorithm>
#include <climits>

#include "smt/context.hpp"
#include "smt/deadline.hpp"

namespace wp::smt {
namespace {

ScriptSolution ask_z3(const std::string& script, std::uint64_t effort, Budget& budget) {
  Context context(budget);
  return context.guarded([&] {
    const auto limit = static_cast<unsigned>(std::min<std::uint64_t>(effort, UINT_MAX));
    z3::solver solver = context.make_solver(Context::Simplex::newer, limit);
    solver.add(z3::mk_and(context.z3().parse_string(script.c_str())));
    ScriptSolution solution{context.check(solver), {}};
    if (solution.answer != Answer::satisfiable) return solution;
    const z3::model model = solver.get_model();
    for (unsigned at = 0; at < model.num_consts(); ++at) {
      const z3::expr value = model.get_const_interp(model.get_const_decl(at));
      std::string& text = solution.values[model.get_const_decl(at).name().str()];
      if (!value.is_numeral(text)) text = value.to_string();
    }
    return solution;
  });
}

}  // namespace

ScriptSolution solve_script(const std::string& script, std::uint64_t effort, Budget& budget) {
  const auto own = std::make_shared<Budget>(budget);
  ScriptSolution solution =
      by_deadline(budget, [script, effort, own] { return ask_z3(script, effort, *own); });
  budget = *own;
  return solution;
}

}  // namespace wp::smt
