#include "c/values.hpp"

namespace wp::c {

void Context::assume(Span span, const std::string& what) {
  const auto is_known = [&](const Assumption& each) {
    return each.note.message == what && each.function == function;
  };
  if (std::none_of(assumptions.rbegin(), assumptions.rend(), is_known))
    assumptions.push_back({{span, what}, function});
}

Value Context::in_variable(Value value, const std::string& name) const {
  value.text = name;
  value.form = Value::Form::name;
  return value;
}

Value Context::held(const Value& value, Span span) {
  if (value.is_constant() || (value.form == Value::Form::name && is_temporary(value.text))) return value;
  const std::string name = listing.temporary(value.is_integer);
  const bool is_access = value.form == Value::Form::access;
  listing.line(listing.marked({span, is_access ? Mark::Role::step : Mark::Role::bookkeeping},
                              name + " := " + value.text) +
               ";");
  return in_variable(value, name);
}

Value Context::named(const Value& value, Span span) {
  return value.form == Value::Form::name ? value : held(value, span);
}

Value Context::unshared(const Value& value, Span span) {
  return value.form == Value::Form::access ? held(value, span) : value;
}

void Context::discard(const Values& values, Span span) {
  for (const Value& value : values) unshared(value, span);
}

void Context::demand(const std::string& test, bool is_claimed, Span span, std::string name,
                     std::string detail) {
  listing.command({span, Mark::Role::bookkeeping, {.name = std::move(name), .detail = std::move(detail)}},
                  (is_claimed ? "assert(" : "assume(") + test + ")");
}

void Context::refuse_in_run(Span span, const std::string& what) {
  listing.command({span, Mark::Role::bookkeeping, {Wording::Fault::Standing::unsupported, "", what}},
                  "assert(false)");
}

}  // namespace wp::c
