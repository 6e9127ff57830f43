#include "search/overlay.hpp"

#include <algorithm>
#include <array>

namespace wp::search {
namespace {

// One value from each heap, and its name in the result.
using Values = std::array<Var, 2>;
struct Joint {
  Values values;
  Var name;
};

struct Piece {
  Atom atom;
  boost::container::small_vector<AtomIndex, 4> covers;
  bool is_lifted = false;
};

struct Side {
  Side(const Heap& heap, std::span<const Var> named, const shape::Vocabulary& vocabulary)
      : survey(heap, named, vocabulary), known(heap), taken(heap.atoms.size()), left(heap.atoms.size()) {
    for (AtomIndex i = 0; i < heap.atoms.size(); ++i) pieces.push_back({heap.atoms[i], {i}});
  }
  bool is_free(const Piece& piece) const {
    return std::ranges::none_of(piece.covers, [&](AtomIndex i) { return taken[i]; });
  }

  Survey survey;
  kernel::Knowledge known;
  std::vector<Piece> pieces;
  std::vector<bool> taken;
  std::size_t left;
};

// One atom of the result: what it is in each heap, and the pieces that it uses up.
struct Move {
  std::array<Atom, 2> atoms;
  std::array<const Piece*, 2> pieces{};
  int cost = 0;
};

class Overlay {
 public:
  Overlay(const Heap& older, const Heap& newer, std::span<const Var> named, const entail::Theory& theory)
      : theory_(theory),
        sides_{Side(older, named, theory.vocabulary()), Side(newer, named, theory.vocabulary())} {
    for (const Var var : named) {
      if (var.is_integer()) continue;
      const Values values{sides_[0].known.representative(var), sides_[1].known.representative(var)};
      if (const Joint* joint = find(values)) {
        result_.equalities.emplace_back(joint->name, var);
      } else {
        joints_.push_back({values, var});
      }
    }
    result_.partial = older.partial || newer.partial;
  }

  std::optional<Heap> run(Folder* folder) && {
    while (sides_[0].left + sides_[1].left > 0) {
      std::optional<Move> move = best_move(folder != nullptr);
      if ((!move || move->cost > 0) && folder != nullptr && !has_lifts_) {
        add_lifts(*folder);
        continue;
      }
      if (!move) return std::nullopt;
      make(*move);
    }
    const Survey survey(result_, {}, theory_.vocabulary());
    const auto is_faithful = [&](const Joint& joint) {
      const bool is_allocated = survey.owner(joint.name).has_value();
      if (!is_allocated &&
          (sides_[0].survey.owner(joint.values[0]) || sides_[1].survey.owner(joint.values[1])))
        return false;
      const bool is_strict = folder == nullptr || (folder->precision().keeps(Detail::cells) && !is_allocated);
      return !is_strict || joint.name.is_nil() ||
             (uses(joint.values[0], 0) == 1 && uses(joint.values[1], 1) == 1);
    };
    if (!std::ranges::all_of(joints_, is_faithful)) return std::nullopt;

    return std::move(result_);
  }

 private:
  const Joint* find(const Values& values) const {
    const auto place = std::ranges::find(joints_, values, &Joint::values);
    return place == joints_.end() ? nullptr : &*place;
  }

  std::ptrdiff_t uses(Var value, std::size_t side) const {
    return std::ranges::count_if(joints_, [&](const Joint& joint) { return joint.values[side] == value; });
  }

  void add_lifts(Folder& folder) {
    has_lifts_ = true;
    for (Side& side : sides_) {
      std::vector<Folding> lifts;
      for (AtomIndex i = 0; i < side.taken.size(); ++i) {
        for (const PredId target : folder.targets()) {
          if (side.taken[i] || side.pieces[i].atom.calls(target)) continue;
          if (auto lift = folder.fold(side.survey, i, target, Folder::Purpose::lift))
            lifts.push_back(std::move(*lift));
        }
      }
      std::ranges::stable_sort(lifts, std::greater<>(), &Folding::score);
      for (const Folding& lift : lifts) {
        Piece& piece = side.pieces.emplace_back(Piece{lift.result(), {}, true});
        for (AtomIndex i = 0; i < side.taken.size(); ++i) {
          if (lift.match.used[i]) piece.covers.push_back(i);
        }
      }
    }
  }

  // It must start at a joint. A new joint costs more the more of its values have been paired otherwise.
  std::optional<int> cost_of(const std::array<Atom, 2>& atoms) const {
    const shape::Profile* profile = atoms[0].is_cell() ? nullptr : &theory_.profile(atoms[0].predicate());
    bool is_anchored = profile != nullptr && profile->may_allocate.empty();
    int cost = 0;
    for (std::size_t i = 0; i < atoms[0].args.size(); ++i) {
      const Values values{atoms[0].args[i], atoms[1].args[i]};
      if (values[0].sort() != values[1].sort()) return std::nullopt;
      if (values[0].is_integer()) continue;
      if (find(values) != nullptr) {
        is_anchored = is_anchored || (profile != nullptr ? profile->may_allocate.has(i) : i == 0);
      } else {
        cost += (uses(values[0], 0) > 0 ? 3 : 0) + (uses(values[1], 1) > 0 ? 3 : 0);
      }
    }
    return is_anchored ? std::optional(cost) : std::nullopt;
  }

  // The arguments with which the atom is empty in the other heap: its root's partner, and what follows.
  void offer_empty(const Piece& piece, std::size_t side, std::optional<Move>& best) const {
    const shape::Profile& profile = theory_.profile(piece.atom.predicate());
    const Args& args = piece.atom.args;
    for (const Heap& rule : profile.rules) {
      if (!rule.atoms.empty()) continue;
      const kernel::Knowledge base(rule);
      Move move{{piece.atom, piece.atom}};
      move.pieces[side] = &piece;
      Args& empty = move.atoms[1 - side].args;
      for (std::uint32_t i = 0; i < args.size(); ++i) {
        if (!args[i].is_integer()) empty[i] = partner_of(args, side, base, Var(VarKind::parameter, i));
      }
      offer(std::move(move), piece.is_lifted ? 2 : 1, best);
    }
  }

  // The value that is paired with the most arguments that must equal this parameter.
  Var partner_of(const Args& args, std::size_t side, const kernel::Knowledge& base, Var parameter) const {
    if (base.equal(parameter, kNil)) return kNil;
    Args equals;
    for (std::uint32_t i = 0; i < args.size(); ++i) {
      if (base.equal(parameter, Var(VarKind::parameter, i))) equals.push_back(args[i]);
    }
    Args ballots;
    for (const Joint& joint : joints_)
      ballots.insert(ballots.end(), static_cast<std::size_t>(std::ranges::count(equals, joint.values[side])),
                     joint.values[1 - side]);
    const auto winner = std::ranges::max_element(
        ballots, {}, [&](Var partner) { return std::ranges::count(ballots, partner); });
    return winner == ballots.end() ? kNil : *winner;
  }

  void offer(Move move, int surcharge, std::optional<Move>& best) const {
    theory_.budget().spend();
    const std::optional<int> cost = cost_of(move.atoms);
    move.cost = cost.value_or(0) + surcharge;
    if (cost && (!best || move.cost < best->cost)) best = std::move(move);
  }

  std::optional<Move> best_move(bool allows_empty) const {
    std::optional<Move> best;
    for (const Piece& one : sides_[0].pieces) {
      if (!sides_[0].is_free(one)) continue;
      for (const Piece& other : sides_[1].pieces) {
        if (one.atom.symbol != other.atom.symbol || one.atom.args.size() != other.atom.args.size()) continue;
        if ((one.is_lifted && other.is_lifted) || !sides_[1].is_free(other)) continue;
        offer({{one.atom, other.atom}, {&one, &other}}, one.is_lifted || other.is_lifted ? 1 : 0, best);
        if (best && best->cost == 0) return best;
      }
    }
    for (std::size_t side = 0; side < 2 && allows_empty; ++side) {
      for (const Piece& piece : sides_[side].pieces) {
        if (!piece.atom.is_cell() && sides_[side].is_free(piece)) offer_empty(piece, side, best);
        if (best && best->cost == 1) return best;
      }
    }
    return best;
  }

  void make(const Move& move) {
    Atom& atom = result_.atoms.emplace_back(move.atoms[0]);
    for (std::size_t i = 0; i < atom.args.size(); ++i) {
      const Values values{move.atoms[0].args[i], move.atoms[1].args[i]};
      const Joint* joint = values[0].is_integer() ? nullptr : find(values);
      atom.args[i] = joint != nullptr ? joint->name : Var(VarKind::logical, fresh_++, values[0].sort());
      if (joint == nullptr && !values[0].is_integer()) joints_.push_back({values, atom.args[i]});
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (move.pieces[side] == nullptr) continue;
      for (const AtomIndex i : move.pieces[side]->covers) sides_[side].taken[i] = true;
      sides_[side].left -= move.pieces[side]->covers.size();
    }
  }

  const entail::Theory& theory_;
  std::array<Side, 2> sides_;
  std::vector<Joint> joints_{{{kNil, kNil}, kNil}};
  Heap result_;
  std::uint32_t fresh_ = 0;
  bool has_lifts_ = false;
};

}  // namespace

std::optional<Heap> overlay(const Heap& older, const Heap& newer, std::span<const Var> named, Folder* folder,
                            const entail::Theory& theory) {
  if (folder == nullptr && older.atoms.size() != newer.atoms.size()) return std::nullopt;
  return Overlay(older, newer, named, theory).run(folder);
}

}  // namespace wp::search
