// smt/script.hpp: questions with more structure than a list of facts, as SMT-LIB text.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "smt/solver.hpp"

namespace wp::smt {

struct ScriptSolution {
  Answer answer = Answer::unknown;
  // When satisfiable: "true", "-7", or some name for an element of a declared sort. A constant that is
  // missing may have any value.
  std::map<std::string, std::string> values;
};

// The script holds declarations and assertions. `effort` is in Z3's steps, and 0 means no limit.
ScriptSolution solve_script(const std::string& script, std::uint64_t effort, Budget& budget);

}  // namespace wp::smt
