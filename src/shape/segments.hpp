// shape/segments.hpp: "P with a hole", derived by leaving one recursive call open (Chang and Rival, 2008).
//
// A segment's arguments are the head's and the hole's. One that the recursion hands on unchanged stands
// once, or not at all if the steps do not use it. For a sequence that it puts together, they are the part
// before the hole's, and the part after it unless that is always empty.
#pragma once

#include <deque>
#include <optional>
#include <set>

#include "shape/vocabulary.hpp"

namespace wp::shape {

// A loose segment forgets guards such as x != y in ls(x, y), so that it need not name y. It then closes to
// the whole predicate only if y is nil or allocated elsewhere. A tight one keeps them.
enum class Fit : std::uint8_t { loose, tight };

struct Segment {
  static constexpr int kAbsent = -1;

  PredId predicate{};  // It is `whole` itself if that already has the form of a segment.
  PredId whole{};
  PredId hole{};
  Fit fit = Fit::loose;
  std::vector<int> head_slots;  // For each parameter of `whole`, its position in `predicate`, or kAbsent.
  std::vector<int> hole_slots;  // Likewise for `hole`; kAbsent for all that are handed on unchanged.
  Positions carried;            // The sequences whose slots hold a prefix and a suffix.
  Positions unguarded;          // The parameters of `whole` whose guards are forgotten.

  Atom atom(const Args& head_args, const Args& hole_args) const;
};

// An entailment over parameter and bound variables. Whoever uses it must prove it.
struct Claim {
  Heap premise;
  Formula conclusion;
};

class Segments {
 public:
  explicit Segments(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // One for each member of the family of `whole`; none if it is not recursive or its family is large.
  std::vector<const Segment*> from(PredId whole, Fit fit);
  const Segment* find(PredId predicate) const;  // Null if this predicate is no known segment.
  // If one of the user's predicates is written as another's segment would be, it serves as that segment.
  void recognise(PredId candidate);

  // segment * hole |- whole if `goal` is the whole, or segment * segment |- goal if it is a like segment.
  std::optional<Claim> closing(const Segment& segment, PredId goal) const;
  // The predicate entails a disjunction that shows the last step of its recursion.
  std::optional<Claim> last_step(PredId predicate);

 private:
  std::set<int> threads_used(const std::vector<PredId>& family, Fit fit) const;
  std::vector<Predicate> draft(const std::vector<PredId>& family, Fit fit, const std::set<int>& used,
                               PredId first_id);
  void derive(const std::vector<PredId>& family, Fit fit);
  const Segment* lookup(PredId whole, PredId hole, Fit fit) const;
  Formula steps_of(PredId member, Fit fit) const;
  Args counterpart(PredId from, const Args& args, PredId to, VarKind kind, std::uint32_t& fresh) const;
  Claim unfolded_backwards(const Segment& segment) const;

  Vocabulary& vocabulary_;
  std::deque<Segment> segments_;
};

}  // namespace wp::shape
