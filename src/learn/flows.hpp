// learn/flows.hpp: where a program's integers come from and go to, through variables, calls and fields.
#pragma once

#include <map>
#include <set>

#include "program/liveness.hpp"

namespace wp::learn {

class Flows {
 public:
  // The values of a field, or those of a variable from some assignments to the reads that they reach.
  enum class Web : std::uint32_t {};

  Flows(const Task& task, Budget& budget);

  static Web of(std::uint32_t field) { return id_at<Web>(field); }
  std::optional<Web> of(PointId point, Var var) const;  // As the point finds it. Empty if it is dead.

  // Nothing depends on a payload but other payload, and whether it is in the range of its type.
  bool is_payload(Web web) const { return !matters_[index(web)]; }
  bool is_payload(PointId point, Var var) const;
  bool has_payload_field() const { return has_payload_field_; }
  // Some loop tests a counter that no input has a part in.
  bool has_bounded_loop() const { return has_bounded_loop_; }

  // Of the web and its copies: the tests against constants, in terms of kSubject, and the constants assigned.
  static constexpr Var kSubject{VarKind::parameter, 0, Sort::integer};
  std::span<const Fact> tests(Web web) const;
  std::span<const Fact> assigned(Web web) const;  // Each as an equation.

 private:
  class Builder;

  Liveness liveness_;
  std::vector<std::size_t> first_;  // By point: where its live variables start in `webs_`.
  std::vector<Web> webs_;
  std::vector<Web> copies_;  // By web: one of those that are copied to or from it.
  std::vector<bool> matters_;
  std::map<Web, std::vector<Fact>> tests_, assigned_;
  bool has_payload_field_ = false;
  bool has_bounded_loop_ = false;
};

}  // namespace wp::learn
