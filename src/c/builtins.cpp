#include "c/builtins.hpp"

#include <map>

namespace wp::c {

Builtin builtin_of(const Function& function) {
  using enum Builtin::Kind;
  static const std::map<std::string_view, Builtin> kBuiltins{
      {"malloc", {malloc}},
      {"calloc", {calloc}},
      {"alloca", {alloca}},
      {"free", {free}},
      {"memset", {memset}},
      {"memcpy", {memcpy}},
      {"memmove", {memcpy}},
      {"abort", {exit}},
      {"exit", {exit}},
      {"_exit", {exit}},
      {"_Exit", {exit}},
      {"__assert_fail", {failed_assertion}},
      {"trap", {failed_assertion}},
      {"unreachable", {failed_assertion}},
      {"reach_error", {failed_assertion}},
      {"__VERIFIER_error", {failed_assertion}},
      {"assert", {assertion}},
      {"__VERIFIER_assert", {assertion}},
      {"__VERIFIER_assume", {assumption}},
      {"expect", {first_argument}},
      {"abs", {absolute}},
      {"labs", {absolute}},
      {"llabs", {absolute}},
      {"time", {input}},
      {"rand", {random}},
      {"random", {random}},
      {"getchar", {character}},
      {"getc", {character, 0}},
      {"fgetc", {character, 0}},
      {"scanf", {scan, -1, 0, true}},
      {"fscanf", {scan, 0, 1, true}},
      {"printf", {print, -1, 0, true}},
      {"fprintf", {print, 0, 1, true}},
      {"puts", {print, -1, 0}},
      {"perror", {print, -1, 0, false, true}},
      {"fputs", {print, 1, 0}},
      {"putchar", {print}},
      {"putc", {print, 1}},
      {"fputc", {print, 1}},
      {"fflush", {print, 0, -1, false, true}},
      {"srand", {print}},
      {"srandom", {print}},
  };
  if (function.body) return {};
  std::string_view name = function.name;
  if (name.starts_with("__VERIFIER_nondet_")) return {input};
  constexpr std::string_view kOfTheCompiler = "__builtin_";
  const bool is_of_the_compiler = name.starts_with(kOfTheCompiler);
  if (is_of_the_compiler) name.remove_prefix(kOfTheCompiler.size());
  const auto found = kBuiltins.find(name);
  const bool needs_prefix = name == "trap" || name == "unreachable" || name == "expect";
  return found == kBuiltins.end() || (needs_prefix && !is_of_the_compiler) ? Builtin{} : found->second;
}

Builtin builtin_called(const Expression& expression, const Unit& unit) {
  if (expression.kind != Expression::Kind::call || expression.operands[0].kind != Expression::Kind::function)
    return {};
  return builtin_of(unit.at(expression.operands[0].function()));
}

bool ignores_argument(const Builtin& builtin, const Expression& call, std::size_t position) {
  const bool takes_literals = builtin.kind == Builtin::Kind::print || builtin.kind == Builtin::Kind::scan;
  return builtin.kind == Builtin::Kind::failed_assertion || builtin.stream == static_cast<int>(position) ||
         (takes_literals && call.operands[position + 1].kind == Expression::Kind::string);
}

const Expression& without_pointer_casts(const Expression& expression, const Unit& unit) {
  const auto is_pointer = [&](const Expression& each) {
    return unit.at(each.type).kind == Type::Kind::pointer;
  };
  const bool is_cast = expression.kind == Expression::Kind::convert && is_pointer(expression) &&
                       is_pointer(expression.operands[0]);
  return is_cast ? without_pointer_casts(expression.operands[0], unit) : expression;
}

}  // namespace wp::c
