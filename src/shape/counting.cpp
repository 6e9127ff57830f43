#include "shape/counting.hpp"

#include <algorithm>

namespace wp::shape {
namespace {

Fact is_natural(Var var) { return {Expr::variable(var), Relation::greater_equal, Expr()}; }

void count_cells(Heap& rule, Var count, bool counts_own, const Twins& twins) {
  std::uint32_t fresh = rule.next_index(VarKind::bound);
  Expr sum = Expr::literal(counts_own ? std::ranges::count_if(rule.atoms, &Atom::is_cell) : 0);
  for (Atom& call : rule.atoms) {
    if (call.is_cell()) continue;
    call.symbol = twins.at(call.predicate());
    const Var part = call.args.emplace_back(VarKind::bound, fresh++, Sort::integer);
    sum = !counts_own && sum == Expr::literal(0) ? Expr::variable(part) : Expr::variable(part) + sum;
    rule.facts.push_back(is_natural(part));
  }
  rule.facts.push_back({Expr::variable(count), Relation::equal, sum});
}

}  // namespace

bool only_holds_others(PredId id, const Vocabulary& vocabulary) {
  const auto is_other = [&](PredId called) {
    return vocabulary.profile(called).is_recursive() &&
           std::ranges::count(vocabulary.profile(id).family, called) == 0;
  };
  return index(id) >= vocabulary.own_count() &&
         std::ranges::any_of(vocabulary.reached_from({Heap{.atoms = {vocabulary.generic_atom(id)}}}),
                             is_other);
}

PredId counted_twin(PredId predicate, Twins& twins, Vocabulary& vocabulary) {
  if (twins.contains(predicate)) return twins.at(predicate);
  std::vector<PredId> lacking =
      vocabulary.reached_from({Heap{.atoms = {vocabulary.generic_atom(predicate)}}});
  std::erase_if(lacking, [&](PredId id) { return twins.contains(id); });
  std::ranges::sort(lacking);
  for (std::size_t i = 0; i < lacking.size(); ++i)
    twins[lacking[i]] = id_at<PredId>(index(vocabulary.next_id()) + i);
  std::vector<Predicate> counted;
  for (const PredId id : lacking) {
    Predicate& twin = counted.emplace_back(vocabulary.predicate(id));
    twin.name += "_sized";
    const Var count = add_parameter(twin, "size", Sort::integer);
    for (Heap& rule : twin.rules) count_cells(rule, count, !only_holds_others(id, vocabulary), twins);
  }
  vocabulary.define(std::move(counted));
  return twins.at(predicate);
}

std::vector<Claim> counting_claims(const Atom& plain, PredId counted, const Vocabulary& vocabulary) {
  const Var count(VarKind::bound, 0, Sort::integer);
  const Atom wanted = vocabulary.generic_atom(counted);
  Args args;
  std::ranges::copy_if(plain.args, std::back_inserter(args), std::not_fn(&Var::is_nil));
  std::vector<Claim> claims;
  for (auto place = static_cast<std::ptrdiff_t>(args.size()); place >= 0; --place) {
    Atom atom{counted, args};
    atom.args.insert(atom.args.begin() + place, count);
    if (std::ranges::equal(atom.args, wanted.args, {}, &Var::sort, &Var::sort))
      claims.push_back({{.atoms = {plain}}, {Heap{.facts = {is_natural(count)}, .atoms = {atom}}}});
  }
  return claims;
}

}  // namespace wp::shape
