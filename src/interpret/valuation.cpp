#include "interpret/valuation.hpp"

#include <algorithm>
#include <numeric>

#include "interpret/machine.hpp"
#include "logic/sequence.hpp"

namespace wp::interpret {

TermId Scope::operator()(Var var) const {
  switch (var.kind()) {
    case VarKind::nil:
      return TermId{0};
    case VarKind::program:
      return TermId{1 + var.index()};
    case VarKind::parameter:
      return parameters[var.index()];
    case VarKind::logical:
    case VarKind::bound:
      break;
  }
  return id_at<TermId>(first_bound + var.index());
}

Valuation::Valuation(const State& state) {
  terms_.reserve(1 + state.store.size() + 4 * state.heap.size());
  terms_.push_back({TermId{0}, kNilAddress});
  for (const Value& held : state.store) terms_.push_back({id_at<TermId>(terms_.size()), held});
}

std::size_t Valuation::open(const Heap& body) {
  const std::size_t first = terms_.size();
  const std::size_t end = first + body.next_index(VarKind::bound);
  while (terms_.size() < end) terms_.push_back({id_at<TermId>(terms_.size()), std::nullopt});
  return first;
}

TermId Valuation::root(TermId term) const {
  while (terms_[index(term)].parent != term) term = terms_[index(term)].parent;
  return term;
}

bool Valuation::same(TermId left, TermId right) const {
  return root(left) == root(right) || (value(left) && value(left) == value(right));
}

bool Valuation::assign(TermId term, const Value& given) {
  if (const std::optional<Value>& known = value(term)) return *known == given;
  changed_.push_back(root(term));
  terms_[index(changed_.back())].value = given;
  return true;
}

bool Valuation::unify(TermId left, TermId right) {
  if (const std::optional<Value>& known = value(left)) return assign(right, *known);
  if (const std::optional<Value>& known = value(right)) return assign(left, *known);
  changed_.push_back(root(left));
  terms_[index(changed_.back())].parent = root(right);
  return true;
}

void Valuation::undo(Mark mark) {
  for (; changed_.size() > mark.changes; changed_.pop_back()) {
    terms_[index(changed_.back())] = {changed_.back(), std::nullopt};
  }
  terms_.resize(mark.terms);
}

// Empty unless the expression is linear in at most one unknown.
std::optional<Valuation::Line> Valuation::line(const Expr& expr, const Scope& scope,
                                               std::optional<TermId>& unknown) const {
  using Op = Expr::Op;
  if (expr.op() == Op::literal) return Line{0, literal_value(expr)};
  if (expr.op() == Op::variable) {
    const TermId term = scope(expr.var());
    if (const std::optional<Value>& known = value(term)) return Line{0, std::get<Integer>(*known)};
    if (unknown && *unknown != term) return std::nullopt;
    unknown = term;
    return Line{1, 0};
  }
  if (expr.op() == Op::size || expr.op() == Op::sum) {
    const std::optional<Sequence> elements = sequence(expr.left(), scope);
    if (!elements) return std::nullopt;
    return Line{0, expr.op() == Op::size ? std::ssize(*elements)
                                         : std::accumulate(elements->begin(), elements->end(), Integer())};
  }
  const std::optional<Line> left = line(expr.left(), scope, unknown);
  if (!left) return std::nullopt;
  if (expr.op() == Op::negate) return Line{-left->slope, -left->offset};
  const std::optional<Line> right = line(expr.right(), scope, unknown);
  if (!right) return std::nullopt;
  const Integer offset = apply(expr.op(), left->offset, right->offset);
  if (expr.op() == Op::add || expr.op() == Op::subtract) {
    return Line{apply(expr.op(), left->slope, right->slope), offset};
  }
  if (left->slope == 0 && right->slope == 0) return Line{0, offset};
  if (expr.op() != Op::multiply || (left->slope != 0 && right->slope != 0)) return std::nullopt;
  return Line{left->slope * right->offset + right->slope * left->offset, offset};
}

std::optional<Integer> Valuation::number(const Expr& expr, const Scope& scope) const {
  std::optional<TermId> unknown;
  const std::optional<Line> found = line(expr, scope, unknown);
  return found && !unknown ? std::optional(found->offset) : std::nullopt;
}

std::optional<Sequence> Valuation::sequence(const Expr& expr, const Scope& scope) const {
  Sequence elements;
  for (const Letter& letter : word_of(expr)) {
    if (letter.is_element()) {
      const std::optional<Integer> element = number(letter.term, scope);
      if (!element) return std::nullopt;
      elements.push_back(*element);
      continue;
    }
    const std::optional<Value>& known = value(scope(letter.term.var()));
    if (!known) return std::nullopt;
    const auto& part = std::get<Sequence>(*known);
    const auto first = elements.insert(elements.end(), part.begin(), part.end());
    if (letter.is_reversed) std::reverse(first, elements.end());
  }
  return elements;
}

// Empty unless the pattern can match in one way at most: its open parts are variables, and one at most a
// sequence.
std::optional<bool> Valuation::match(const Expr& pattern, const Sequence& given, const Scope& scope) {
  const Word word = word_of(pattern);
  std::vector<std::optional<Sequence>> parts;
  std::ptrdiff_t spare = std::ssize(given);
  std::size_t open_sequences = 0;
  for (const Letter& letter : word) {
    const auto& part = parts.emplace_back(sequence(sequence_of({&letter, 1}), scope));
    if (!part && letter.term.op() != Expr::Op::variable) return std::nullopt;
    if (!part && !letter.is_element()) ++open_sequences;
    spare -= part ? std::ssize(*part) : static_cast<std::ptrdiff_t>(letter.is_element());
  }
  if (spare < 0 || (spare > 0 && open_sequences == 0)) return false;
  if (open_sequences > 1) return std::nullopt;
  auto next = given.begin();
  for (std::size_t at = 0; at < word.size(); ++at) {
    const std::optional<Sequence>& part = parts[at];
    const std::ptrdiff_t length = part ? std::ssize(*part) : word[at].is_element() ? 1 : spare;
    Sequence piece(next, next + length);
    next += length;
    if (part && *part != piece) return false;
    if (word[at].is_reversed) std::ranges::reverse(piece);
    if (!part && !assign(scope(word[at].term.var()), word[at].is_element() ? Value(piece[0]) : Value(piece)))
      return false;
  }
  return true;
}

std::optional<bool> Valuation::settle_sequences(const Fact& fact, const Scope& scope) {
  std::optional<Sequence> right = sequence(fact.right, scope);
  if (fact.relation >= Relation::member) {
    const std::optional<Integer> element = number(fact.left, scope);
    if (!element || !right) return std::nullopt;
    return (std::ranges::count(*right, *element) > 0) == (fact.relation == Relation::member);
  }
  std::optional<Sequence> left = sequence(fact.left, scope);
  if (fact.relation == Relation::equal && left) return match(fact.right, *left, scope);
  if (fact.relation == Relation::equal && right) return match(fact.left, *right, scope);
  if (!left || !right) return std::nullopt;
  if (fact.relation == Relation::unequal) return *left != *right;
  std::ranges::sort(*left);
  std::ranges::sort(*right);
  return (*left == *right) == (fact.relation == Relation::permutation);
}

std::optional<bool> Valuation::settle(const Fact& fact, const Scope& scope) {
  if (fact.relates_sequences()) return settle_sequences(fact, scope);
  std::optional<TermId> unknown;
  const std::optional<Line> left = line(fact.left, scope, unknown);
  const std::optional<Line> right = line(fact.right, scope, unknown);
  if (!left || !right) return std::nullopt;
  const Integer slope = left->slope - right->slope;
  if (!unknown || slope == 0) return compare(left->offset, fact.relation, right->offset);
  if (fact.relation != Relation::equal) return std::nullopt;
  const Integer gap = right->offset - left->offset;
  return gap % slope == 0 && assign(*unknown, gap / slope);
}

}  // namespace wp::interpret
