// Builds both sides from the left, in both examples at once. The side that lags behind takes the next name.
#include "search/word_equations.hpp"

#include <algorithm>

#include "support/tuning.hpp"

namespace wp::search {
namespace {

class EquationSearch {
 public:
  EquationSearch(std::vector<Spelled> names, Budget& budget) : names_(std::move(names)), budget_(budget) {
    for (std::size_t i = 0, count = names_.size(); i < count; ++i) {
      const Spelled name = names_[i];
      if (!name.name.is_element())
        names_.push_back({{name.name.term, true}, {reversed(name.words[0]), reversed(name.words[1])}});
    }
  }

  std::vector<std::array<Word, 2>> run() && {
    for (const Spelled& first : names_) {
      if (!first.name.is_element()) extend({}, 0, first);
    }
    std::ranges::stable_sort(found_, {}, [](const auto& sides) {
      const auto is_reversed = [](const Letter& letter) { return letter.is_reversed; };
      return std::tuple(
          std::min(sides[0].size(), sides[1].size()), sides[0].size() + sides[1].size(),
          std::ranges::count_if(sides[0], is_reversed) + std::ranges::count_if(sides[1], is_reversed));
    });
    std::vector<std::array<Word, 2>> distinct;
    for (const auto& [left, right] : found_) {
      const std::array<std::array<Word, 2>, 3> variants{
          {{right, left}, {reversed(left), reversed(right)}, {reversed(right), reversed(left)}}};
      if (std::ranges::find_first_of(distinct, variants) == distinct.end()) distinct.push_back({left, right});
    }
    return distinct;
  }

 private:
  struct Draft {
    std::array<Word, 2> sides;
    std::array<std::array<Word, 2>, 2> spelling;  // By example, then by side.
  };

  static bool uses(const Draft& draft, const Spelled& name) {
    return std::ranges::any_of(draft.sides, [&](const Word& side) {
      return std::ranges::find(side, name.name.term, &Letter::term) != side.end();
    });
  }

  static bool fits(const Draft& draft, std::size_t side, const Spelled& name) {
    for (std::size_t example = 0; example < 2; ++example) {
      const Word& other = draft.spelling.at(example).at(1 - side);
      std::size_t at = draft.spelling.at(example).at(side).size();
      for (const Letter& letter : name.words.at(example)) {
        if (at < other.size() && other[at++] != letter) return false;
      }
    }
    return true;
  }

  void extend(Draft draft, std::size_t side, const Spelled& name) {
    budget_.spend(1 + names_.size() / 4);
    ++steps_;
    draft.sides.at(side).push_back(name.name);
    std::optional<std::size_t> lagging;
    for (std::size_t example = 0; example < 2; ++example) {
      auto& words = draft.spelling.at(example);
      std::ranges::copy(name.words.at(example), std::back_inserter(words.at(side)));
      if (words[0].size() != words[1].size()) lagging = words[0].size() < words[1].size() ? 0 : 1;
    }
    if (!lagging) return found_.push_back(draft.sides);
    for (const Spelled& next : names_) {
      if (steps_ < tuning::search::kMostStepsToEquateWords && !uses(draft, next) &&
          fits(draft, *lagging, next))
        extend(draft, *lagging, next);
    }
  }

  std::vector<Spelled> names_;
  Budget& budget_;
  std::vector<std::array<Word, 2>> found_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<Fact> common_equations(const std::vector<Spelled>& names, Budget& budget) {
  std::vector<Fact> equations;
  const auto add = [&](const Word& left, const Word& right) {
    const bool is_first = left.size() <= right.size() || right.empty();
    equations.push_back(
        {sequence_of(is_first ? left : right), Relation::equal, sequence_of(is_first ? right : left)});
  };
  // Names that are empty, or that repeat another, would only multiply the equations.
  std::vector<Spelled> distinct;
  for (const Spelled& name : names) {
    const auto twin = std::ranges::find(distinct, name.words, &Spelled::words);
    if (name.words[0].empty() && name.words[1].empty()) {
      add({name.name}, {});
    } else if (twin == distinct.end()) {
      distinct.push_back(name);
    } else if (!name.name.is_element() || !twin->name.is_element()) {
      add({name.name}, {twin->name});
    }
  }
  for (const auto& [left, right] : EquationSearch(std::move(distinct), budget).run()) add(left, right);
  return equations;
}

}  // namespace wp::search
