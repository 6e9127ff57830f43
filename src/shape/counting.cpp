#include "shape/counting.hpp"

#include <algorithm>

namespace wp::shape {
namespace {

Fact is_natural(Var var) { return {Expr::variable(var), Relation::greater_equal, Expr()}; }

void count_cells(Heap& rule, Var count, PredId first_twin) {
  std::uint32_t fresh = rule.next_index(VarKind::bound);
  Expr sum = Expr::literal(std::ranges::count_if(rule.atoms, &Atom::is_cell));
  for (Atom& call : rule.atoms) {
    if (call.is_cell()) continue;
    call.symbol = id_at<PredId>(index(first_twin) + index(call.predicate()));
    const Var part = call.args.emplace_back(VarKind::bound, fresh++, Sort::integer);
    sum = Expr::variable(part) + sum;
    rule.facts.push_back(is_natural(part));
  }
  rule.facts.push_back({Expr::variable(count), Relation::equal, sum});
}

}  // namespace

PredId define_counted_twins(Vocabulary& vocabulary) {
  const PredId first = vocabulary.next_id();
  std::vector<Predicate> twins;
  for (std::size_t i = 0; i < vocabulary.own_count(); ++i) {
    Predicate& twin = twins.emplace_back(vocabulary.predicate(id_at<PredId>(i)));
    twin.name += "_sized";
    const Var count = add_parameter(twin, "size", Sort::integer);
    for (Heap& rule : twin.rules) count_cells(rule, count, first);
  }
  vocabulary.define(std::move(twins));
  return first;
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
