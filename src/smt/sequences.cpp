#include "smt/sequences.hpp"

#include <algorithm>
#include <ranges>

#include "support/tuning.hpp"

namespace wp::smt {
namespace {

template <typename Pieces>
bool has_only_elements(const Pieces& word) {
  return std::ranges::all_of(word, [](const auto& piece) { return piece.variable.is_nil(); });
}

}  // namespace

SequenceTranslation::SequenceTranslation(Context& context, Budget& budget, std::map<Var, std::size_t> sizes)
    : context_(context),
      budget_(budget),
      sizes_(std::move(sizes)),
      result_(context.z3()),
      probes_(context.z3()) {}

z3::expr_vector SequenceTranslation::translate(std::span<const Fact> facts) {
  for (const Fact& fact : facts) add(fact);
  for (const Pieces& word : unequal_) add_rewritings(word, tuning::smt::kMostRewritingsInARow);
  sort_unique(variables_);
  for (const Var var : variables_) {
    result_.push_back(size(var) >= 0);
    result_.push_back(size(var) > 0 || constant("sum", var) == 0);
  }
  add_counts();
  return result_;
}

void SequenceTranslation::add_elements(const Expr& sequence, z3::expr_vector& out) {
  for (const Piece& piece : pieces(sequence)) out.push_back(piece.term);
}

z3::expr SequenceTranslation::constant(const char* name, Var sequence) {
  return context_.z3().int_const((name + std::to_string(sequence.bits())).c_str());
}

z3::expr SequenceTranslation::element(Var sequence, std::size_t position) {
  return constant(("at" + std::to_string(position) + "of").c_str(), sequence);
}

z3::expr SequenceTranslation::applied(const char* function, const z3::expr& first, const z3::expr& second) {
  const z3::sort integer = context_.z3().int_sort();
  return context_.z3().function(function, integer, integer, integer)(first, second);
}

SequenceTranslation::Pieces SequenceTranslation::pieces(const Expr& sequence) {
  Pieces word;
  for (const Letter& letter : word_of(sequence)) {
    const Var var = letter.term.var();
    if (letter.is_element()) {
      word.push_back({number(letter.term), kNil});
    } else if (const auto known = sizes_.find(var); known != sizes_.end()) {
      for (std::size_t at = 0; at < known->second; ++at)
        word.push_back({element(var, letter.is_reversed ? known->second - 1 - at : at), kNil});
    } else {
      word.push_back({constant(letter.is_reversed ? "reversed" : "code", var), var});
      variables_.push_back(var);
    }
  }
  budget_.spend(1 + word.size());
  return word;
}

z3::expr SequenceTranslation::number(const Expr& expr) {
  using Op = Expr::Op;
  if (!expr.has_sequence()) return context_.translate(expr);
  if (expr.op() == Op::size) return size(pieces(expr.left()));
  if (expr.op() == Op::sum) return sum(pieces(expr.left()));
  const z3::expr left = number(expr.left());
  return expr.op() == Op::negate ? -left : computed(expr.op(), left, number(expr.right()));
}

z3::expr SequenceTranslation::size(const Pieces& word) {
  z3::expr_vector parts(context_.z3());
  parts.push_back(context_.z3().int_val(0));
  for (const Piece& piece : word)
    parts.push_back(piece.variable.is_nil() ? context_.z3().int_val(1) : size(piece.variable));
  return z3::sum(parts);
}

z3::expr SequenceTranslation::sum(const Pieces& word) {
  z3::expr_vector parts(context_.z3());
  parts.push_back(context_.z3().int_val(0));
  for (const Piece& piece : word)
    parts.push_back(piece.variable.is_nil() ? piece.term : constant("sum", piece.variable));
  return z3::sum(parts);
}

z3::expr SequenceTranslation::count(const Pieces& word, const z3::expr& value) {
  budget_.spend(1 + word.size());
  z3::context& z3 = context_.z3();
  z3::expr_vector parts(z3);
  parts.push_back(z3.int_val(0));
  for (const Piece& piece : word) {
    parts.push_back(piece.variable.is_nil() ? z3::ite(piece.term == value, z3.int_val(1), z3.int_val(0))
                                            : applied("count", constant("code", piece.variable), value));
  }
  return z3::sum(parts);
}

// Read it as the word's number in some numbering of all sequences that gives 0 to the empty one.
z3::expr SequenceTranslation::code(const Pieces& word) {
  z3::expr_vector tails(context_.z3());
  tails.push_back(context_.z3().int_val(0));
  for (const auto& piece : std::views::reverse(word)) {
    const z3::expr tail = tails.back();
    tails.push_back(applied(piece.variable.is_nil() ? "prepend" : "append", piece.term, tail));
    if (!piece.variable.is_nil()) result_.push_back(size(piece.variable) > 0 || tails.back() == tail);
  }
  return tails.back();
}

void SequenceTranslation::add(const Fact& fact) {
  const Relation relation = fact.relation;
  if (!fact.relates_sequences()) {
    const z3::expr left = number(fact.left);
    return result_.push_back(compared(left, relation, number(fact.right)));
  }
  if (relation == Relation::member || relation == Relation::non_member) {
    const z3::expr value = number(fact.left);
    const z3::expr times = count(pieces(fact.right), value);
    probes_.push_back(value);
    return result_.push_back(relation == Relation::member ? times > 0 : times == 0);
  }
  const Sides sides{pieces(fact.left), pieces(fact.right)};
  if (relation == Relation::equal || relation == Relation::unequal)
    return add_equation(sides, relation == Relation::equal);
  add_permutation(sides, relation == Relation::permutation);
}

void SequenceTranslation::add_equation(const Sides& sides, bool holds) {
  const auto& [left, right] = sides;
  if (has_only_elements(left) && has_only_elements(right)) {
    z3::expr_vector same(context_.z3());
    same.push_back(context_.z3().bool_val(left.size() == right.size()));
    for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at)
      same.push_back(left[at].term == right[at].term);
    return result_.push_back(holds ? z3::mk_and(same) : !z3::mk_and(same));
  }
  const z3::expr first = code(left);
  const z3::expr same = first == code(right);
  result_.push_back(holds ? same : !same);
  if (holds) {
    equations_.push_back(sides);
    equations_.push_back({right, left});
    add_permutation(sides, true);
  } else {
    unequal_.push_back(left);
    unequal_.push_back(right);
  }
}

// Two sequences of one size are permutations if each element of one occurs in both equally often.
void SequenceTranslation::add_permutation(const Sides& sides, bool holds) {
  const auto& [left, right] = sides;
  if (!holds) {
    const z3::expr odd = context_.z3().int_const(("odd" + std::to_string(probes_.size())).c_str());
    probes_.push_back(odd);
    const z3::expr times = count(left, odd);
    return result_.push_back(times != count(right, odd));
  }
  result_.push_back(size(left) == size(right));
  result_.push_back(sum(left) == sum(right));
  permutations_.push_back(sides);
  for (const Pieces* word : {&left, &right}) {
    if (!has_only_elements(*word)) continue;
    for (const Piece& piece : *word) probes_.push_back(piece.term);
  }
}

// An equation that defines no variable may still be used inside a word.
void SequenceTranslation::add_rewritings(const Pieces& word, int depth) {
  const auto same = [](const Piece& one, const Piece& other) {
    return one.variable == other.variable && z3::eq(one.term, other.term);
  };
  for (const auto& [from, to] : equations_) {
    const auto place = std::search(word.begin(), word.end(), from.begin(), from.end(), same);
    if (place == word.end()) continue;
    Pieces other(word.begin(), place);
    std::ranges::copy(to, std::back_inserter(other));
    std::copy(place + std::ssize(from), word.end(), std::back_inserter(other));
    budget_.spend(1 + other.size());
    const z3::expr before = code(word);
    result_.push_back(before == code(other));
    if (depth > 1) add_rewritings(other, depth - 1);
  }
}

void SequenceTranslation::add_counts() {
  for (const z3::expr& probe : probes_) {
    for (const auto& [left, right] : permutations_) {
      const z3::expr times = count(left, probe);
      result_.push_back(times == count(right, probe));
    }
    for (const Var var : variables_) {
      const z3::expr times = applied("count", constant("code", var), probe);
      result_.push_back(0 <= times && times <= size(var));
    }
  }
}

}  // namespace wp::smt
