// merge/query.hpp: builds an SMT-LIB script, folding what is constant and naming each term once.
//
// Integers stay linear combinations for as long as they can, so that what two branches add to a sum becomes
// one small term with known bounds. That is what lets a solver settle 2^30 paths without listing them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "linear/range.hpp"
#include "support/budget.hpp"

namespace wp::merge {

using linear::Comparison;
using linear::Range;
using linear::WideForm;

using Text = std::string;  // A term of sort Bool or Address.

class Query {
 public:
  static constexpr const char* kTrue = "true";
  static constexpr const char* kFalse = "false";
  static constexpr const char* kNull = "null";

  // Throws TooLarge once the budget is `effort` steps further.
  Query(Budget& budget, std::uint64_t effort);
  void spend(std::uint64_t steps);
  std::uint64_t effort_left() const;

  Text unknown_truth() { return unknown("Bool"); }
  Text unknown_address() { return unknown("Address"); }
  WideForm unknown_number() { return symbol_for(unknown("Int")); }
  Text cell_address();  // It differs from null and from every other such address.
  const std::string& name(const WideForm& unknown) const;
  Text constant_for(const Text& truth);  // A name whose value a model lists.

  // Between these two calls, unknowns are existential and local to the formula.
  void begin_exists() { is_local_ = true; }
  Text end_exists(const Text& formula);

  Text all(const std::vector<Text>& parts) { return junction("and", kTrue, parts); }
  Text any(const std::vector<Text>& parts) { return junction("or", kFalse, parts); }
  static Text negation(const Text& truth);
  Text same(const Text& left, const Text& right);  // Addresses.
  Text differ(const std::vector<Text>& addresses);
  Text compare(const Comparison& comparison);
  WideForm apply(Expr::Op op, const WideForm& left, const WideForm& right);

  Text choose_truth(const Text& condition, const Text& then, const Text& otherwise);
  Text choose_address(const Text& condition, const Text& then, const Text& otherwise);
  WideForm choose_number(const Text& condition, const WideForm& then, const WideForm& otherwise);

  void require(const Text& truth);
  void comment(std::string_view line);
  std::string assertions(const Text& goal) const;

 private:
  Text unknown(std::string_view sort);
  Text declare(std::string_view sort);
  Text define(std::string_view sort, const std::string& term);
  Text junction(std::string_view sign, const Text& neutral, const std::vector<Text>& parts);
  WideForm symbol_for(const std::string& term);
  std::string text(const WideForm& term) const;
  Range range_if(const Text& condition, const WideForm& term) const;
  void require_range(const WideForm& term, const Range& range);

  Budget& budget_;
  std::uint64_t start_, effort_;
  std::string script_;
  std::uint64_t constants_ = 0;
  std::vector<Text> cell_addresses_;
  std::unordered_map<std::string, Text> names_;
  std::unordered_map<Text, Comparison> comparisons_;
  std::unordered_map<std::string, Var> symbols_;
  std::vector<std::string> symbol_terms_;
  std::vector<Range> symbol_ranges_;
  bool is_local_ = false;
  std::string binders_;
};

}  // namespace wp::merge
