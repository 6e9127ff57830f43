#include <catch2/catch.hpp>

#include "search/workbench.hpp"

namespace wp::search {
namespace {

std::optional<entail::Match> match_of(const std::string& heap, const std::string& pattern,
                                      const entail::Request& request = {}) {
  Workbench bench(heap + " \\/ " + pattern);
  return bench.match(bench.written(1), bench.heap(0), request);
}

TEST_CASE("A pattern is found exactly when its atoms and side conditions are", "[search][matcher]") {
  const auto [heap, pattern, is_found] = GENERATE(table<std::string, std::string, bool>({
      {"x->y * y->nil", "y->nil * x->y", true},
      {"x->y * y->nil", "x->a' * a'->nil", true},
      {"x->y * y->nil", "x->a' * a'->a'", false},
      {"x->y * y->nil", "ls(x,nil)", true},
      {"x->y", "ls(x,y)", false},
      {"x->y * x!=y", "ls(x,y)", true},
      {"x=nil", "ls(x,nil)", true},
      {"ls(x,y) * ls(y,nil)", "ls(x,nil)", true},
      {"ls(x,a') * ls(a',y)", "ls(x,y)", false},
      {"x->nil", "x->nil * x->nil", false},
      {"x->nil * n > 1", "x->nil * n > 0", true},
      {"x->nil * n > 0", "x->nil * n > 1", false},
  }));
  CAPTURE(heap, pattern);
  CHECK(match_of(heap, pattern).has_value() == is_found);
}

TEST_CASE("A match folds, and leaves atoms over, only where it may", "[search][matcher]") {
  CHECK_FALSE(match_of("x->nil", "ls(x,nil)", {.allow_folding = false}));
  CHECK_FALSE(match_of("x->nil * y->nil", "x->nil"));
  CHECK(match_of("x->nil * y->nil", "ls(y,nil)", {.allow_leftover = true}).value().used ==
        std::vector{false, true});
}

TEST_CASE("A hopeful match names the side condition that it could not show", "[search][matcher]") {
  const entail::Match match = match_of("x->y", "ls(x,y)", {.mode = entail::Request::Mode::hopeful}).value();
  REQUIRE(match.doubts.size() == 1);
  CHECK(std::holds_alternative<entail::doubt::Distinct>(match.doubts.front()));
}

TEST_CASE("A score picks among the matches", "[search][matcher]") {
  const auto longest = [](const entail::Match& match) { return 1 + static_cast<int>(match.used_count); };
  CHECK(match_of("x->a' * a'->y * y->nil", "ls(x,e')", {.allow_leftover = true, .score = longest})
            .value()
            .used_count == 3);
}

}  // namespace
}  // namespace wp::search
