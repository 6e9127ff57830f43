#include <catch2/catch.hpp>

#include "search/attempts.hpp"

namespace wp::search {
namespace {

bool entails(const std::string& premise, const std::string& conclusion) {
  const std::string sizes =
      "lseg { x=y * n=0 => lseg(x, y, n) | n > 0 * x->z' * lseg(z', y, n - 1) => lseg(x, y, n) };"
      "sorted { x=nil => sorted(x, lo) | lo <= k' * x->n',k' * sorted(n', k') => sorted(x, lo) };"
      "never { never(x) => never(x) };";
  return Attempts(sizes + "fields: f; precondition: " + premise + "; postcondition: " + conclusion + "; skip")
      .theorem.has_value();
}

TEST_CASE("Valid entailments are proved", "[entail]") {
  const auto [premise, conclusion] = GENERATE(table<std::string, std::string>({
      {"x->y * y->nil", "ls(x,nil)"},
      {"ls(x,y) * ls(y,nil)", "ls(x,nil)"},
      {"ls(x,y) * ls(y,z) * z->w", "ls(x,z) * z->w"},
      {"ls(x,y) * ls(y,z) * ls(z,nil)", "ls(x,z) * ls(z,nil)"},
      {"ls(x,nil)", "x=nil \\/ x->y' * ls(y',nil)"},
      {"ls(x,y) * x!=y", "ls(x,z') * z'->y"},
      {"List(x,y)", "RList(x,y)"},
      {"RList(x,y)", "List(x,y)"},
      {"List(x,y)", "ListO(x,y) \\/ ListE(x,y)"},
      {"ListO(x,y) * ListO(y,z)", "ListE(x,z)"},
      {"DLL(a,b,c,d) * DLL(b,e,f,c)", "DLL(a,e,f,d)"},
      {"DLL(a,b,c,d)", "SLL(a,b)"},
      {"btseg(x,y) * bt(y)", "bt(x)"},
      {"ls(x,nil) * ls(y,nil)", "ls(y,nil) * true"},
      {"lseg(x,y,n) * lseg(y,nil,m)", "lseg(x,nil,n + m)"},
      {"lseg(x,y,n)", "n >= 0 * true"},
      {"sorted(x,a) * b <= a", "sorted(x,b)"},
      {"never(x)", "x->nil"},
  }));
  INFO(premise << " |- " << conclusion);
  CHECK(entails(premise, conclusion));
}

TEST_CASE("Invalid entailments are given up, and no bad proof reaches the kernel", "[entail]") {
  const auto [premise, conclusion] = GENERATE(table<std::string, std::string>({
      {"x->y", "ls(x,y)"},
      {"ls(x,y) * ls(y,z)", "ls(x,z)"},
      {"ls(x,nil)", "List(x,nil)"},
      {"ls(x,nil) * y->nil", "ls(x,nil)"},
      {"ls(x,nil) * true", "ls(x,nil)"},
      {"ListO(x,y) * ListO(y,z)", "ListO(x,z)"},
      {"SLL(a,b)", "DLL(a,b,c',d')"},
      {"lseg(x,y,n)", "n > 0 * true"},
      {"sorted(x,a) * a <= b", "sorted(x,b)"},
      {"x->nil", "never(x)"},
  }));
  INFO(premise << " |- " << conclusion);
  CHECK_FALSE(entails(premise, conclusion));
}

}  // namespace
}  // namespace wp::search
