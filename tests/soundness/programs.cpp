#include "soundness/programs.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <vector>

namespace wp::test {
namespace {

// In a production, $X stands for a production of X. $a, $b and $c are the three pointers and $n and $m the
// two integers, in an order that an inner statement may change. $S is a statement: a $C while there is depth
// left.
using Grammar = std::map<char, std::vector<std::string>>;

// clang-format off
Grammar pointer_grammar() {
  return {
      {'B', {"$S", "$S; $S", "$S; $S", "$S; $S; $S"}},
      {'V', {"nil", "$b", "$c"}},
      {'T', {"*", "$a=$V", "$a!=$V"}},
      {'Q', {"", "", "", "postcondition: $H;", "postcondition: $H * true;", "postcondition: $H \\/ $H;"}},
      {'A', {"$a := $V", "$b := $a", "$c := nil", "$c := new()", "$c := $a.$F", "$a.$F := $V", "free($a)", "skip",
             "if $a!=nil then $a := $a.$F fi", "if $a!=nil then $a.$F := $V fi", "if $a=nil then stop fi",
             "if $a!=nil then $c := $a; $a := $a.$F; free($c) fi", "$c := new(); $c.$F := $a; $a := $c",
             "if $a!=nil then $c := $a.$F; $a.$F := $b; $b := $a; $a := $c fi", "if $a=$b then return fi"}},
      {'C', {"if $T then $B else $S fi", "while * do $B od", "while $a!=nil do $a := $a.$F od",
             "while $a!=nil do $S; $a := $a.$F od", "while $a!=$V do $a := $a.$F; $S od", "while $a!=nil do $B od",
             "$c := $a; while $c!=nil do $c := $c.$F od", "while $a!=nil do $c := $a.$F; free($a); $a := $c od",
             "$b := nil; while $a!=nil do $c := $a.$F; $a.$F := $b; $b := $a; $a := $c od",
             "while $a!=nil do if * then $a := $a.$F else $S fi od",
             "if $a!=nil then $c := $a; while $c.$F!=nil do $c := $c.$F od; $c.$F := $V fi"}},
  };
}

Grammar list_grammar() {
  return {
      {'P', {"fields: next; precondition: $H; $Q $B", "fields: next; precondition: $H \\/ $H; $Q $B"}},
      {'F', {"next"}},
      {'H', {"ls($a,nil)", "ls($a,nil) * ls($b,nil)", "ls($a,nil) * ls($b,nil)", "list($a) * $b=nil", "emp",
             "ls($a,$b) * ls($b,nil)", "ls($a,$b) * $b->$V", "cls($a)", "List($a,nil) * rls($b,nil)",
             "ListE($a,nil)", "ls($a,nil) * ls($b,nil) * ls($c,nil)", "$a->w' * ls(w',nil) * $b=$V"}},
  };
}

Grammar tree_grammar() {
  return {
      {'P', {"fields: left, right; precondition: $H; $Q $B"}},
      {'F', {"left", "left", "right"}},
      {'H', {"bt($a)", "bt($a) * bt($b)", "bt($a) * bt($b) * bt($c)", "btseg($a,$b) * bt($b)", "lsls($a)",
             "ls2($a,nil) * dls($b,nil)", "DLL($a,nil,$b,nil)", "$a->l',r' * bt(l') * bt(r') * $b=nil"}},
  };
}

Grammar counter_grammar() {
  return {
      {'P', {"precondition: $G; $R $B", "precondition: $G * $G; $R $B", "precondition: emp; $R $B"}},
      {'B', {"$S", "$S; $S", "$S; $S; $S"}},
      {'R', {"", "", "", "", "postcondition: $G;", "postcondition: $G \\/ $G;"}},
      {'K', {"0", "0", "1", "2", "3"}},
      {'E', {"$K", "$m", "$n + $K", "$n - $K", "$m - $K", "-$n", "$n / 2", "$m % 3"}},
      {'O', {"<", "<=", ">", ">=", ">=", "!=", "="}},
      {'G', {"$n >= 0", "$n $O $K", "$n $O $m", "$n + $m $O $K"}},
      {'U', {"$G", "$G", "$G && $G", "$G || $G", "!($G)", "*"}},
      {'I', {"", "", "invariant $G", "invariant $n >= 0", "invariant $G \\/ $G"}},
      {'A', {"$n := $E", "$m := $E", "$m := $m + 1", "$m := $m - 1", "$m := *", "$m := 6 / $n", "assume($U)",
             "assert($n + 1 > $n || $U)", "if $G then assert($U) fi"}},
      {'C', {"if $U then $B elif $U then $S else $S fi", "while $n > 0 $I do $n := $n - 1; $S od",
             "while $n < $m $I do $S; $n := $n + $K od", "while $U $I do $B od",
             "while $n $O $K $I do $n := $n - 1; if $U then break fi; $S od",
             "while $n > 0 do if $U then $S; continue fi; $n := $E od",
             "$m := 0; while $m < $n $I do $m := $m + 1 od; assert($m $O $n)",
             "$m := 0; while $m < $n do $m := $m + $K + 1 od; assert($m >= $n)",
             "while $n > $K do $n := $n / 2; $m := $E od", "while $n > 0 do $n := $n + $m; $m := $m - 1 od",
             "while $n > 0 && $m > 0 do if $U then $m := $m - 1 else $n := $n - 1; $m := * fi od"}},
  };
}

Grammar record_grammar() {
  return {
      {'P', {"keys { x=nil => keys(x) | x->y',k' * keys(y') => keys(x) };"
             "len { x=nil * n=0 => len(x,n) | n>0 * x->y',k' * len(y',n-1) => len(x,n) };"
             "sorted { x=nil => sorted(x,lo) | lo<=k' * x->y',k' * sorted(y',k') => sorted(x,lo) };"
             "fields: next, key; precondition: $H; $Q $B"}},
      {'F', {"next"}},
      {'H', {"keys($a)", "keys($a) * keys($b) * $G", "len($a,$n)", "len($a,$n) * len($b,$m)", "sorted($a,$K)",
             "sorted($a,$n) * keys($b)", "$a->$V,$n * $G"}},
      {'J', {"", "invariant $H", "invariant keys($a) * true"}},
      {'A', {"if $a!=nil then $a.key := $E fi", "if $a!=nil then $m := $a.key fi", "$c := *",
             "assert($a=nil || $a.key $O $K)", "if $a!=nil && $a.next!=nil then $a.next := $a.next.next fi"}},
      {'C', {"while $a!=nil $J do $a := $a.next; $m := $m + 1 od", "while $n > 0 do $a := $a.next; $n := $n - 1 od",
             "while $a!=nil && $a.key $O $E $J do $a := $a.next od",
             "while $a!=nil $J do $c := $a.next; free($a); $a := $c od",
             "while $a!=nil do assert($a.key $O $K); $a := $a.next od",
             "while $n > 0 $J do $c := new(); $c.next := $a; $c.key := $n; $a := $c; $n := $n - 1 od"}},
  };
}
// clang-format on

Grammar grammar_of(Dialect dialect) {
  if (dialect == Dialect::counters) return counter_grammar();
  Grammar grammar = dialect == Dialect::lists   ? list_grammar()
                    : dialect == Dialect::trees ? tree_grammar()
                                                : record_grammar();
  for (const Grammar& more :
       {pointer_grammar(), dialect == Dialect::records ? counter_grammar() : Grammar()}) {
    for (const auto& [symbol, productions] : more) {
      const bool shared = symbol == 'A' || symbol == 'C';
      if (!grammar.emplace(symbol, productions).second && shared) {
        std::ranges::copy(productions, std::back_inserter(grammar[symbol]));
      }
    }
  }
  return grammar;
}

std::string expand(const Grammar& grammar, char symbol, std::string names, int depth, Dice& dice) {
  const std::size_t variable = std::string_view("abcnm").find(symbol);
  if (variable != std::string_view::npos) return {names[variable]};
  if (symbol == 'S') {
    if (dice.percent(20)) std::swap(names[0], names[1 + dice.below(2)]);
    if (dice.percent(20)) std::swap(names[3], names[4]);
    symbol = dice.percent(30 * static_cast<std::size_t>(depth)) ? 'C' : 'A';
    depth = std::max(depth - 1, 0);
  }
  const std::string& production = dice.pick(grammar.at(symbol));
  std::string text;
  for (std::size_t i = 0; i < production.size(); ++i) {
    text +=
        production[i] == '$' ? expand(grammar, production[++i], names, depth, dice) : production.substr(i, 1);
  }
  return text;
}

std::vector<std::string> tokens_of(const std::string& text) {
  const auto kind = [](unsigned char byte) {
    if (std::isalnum(byte) != 0 || byte == '\'' || byte == '_') return 1;
    return std::string_view("<>=!:+-").find(static_cast<char>(byte)) != std::string_view::npos ? 2 : 0;
  };
  std::vector<std::string> tokens;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || kind(text[i]) == 0 || kind(text[i]) != kind(text[i - 1])) tokens.emplace_back();
    tokens.back() += text[i];
  }
  return tokens;
}

}  // namespace

std::string random_program(Dialect dialect, Dice& dice) {
  return expand(grammar_of(dialect), 'P', "xyznm", 2, dice);
}

std::string with_a_slip(const std::string& text, Dice& dice) {
  std::vector<std::string> tokens = tokens_of(text);
  std::vector<std::vector<std::string>> families{
      {"=", "!=", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"0", "1", "2"}, {"left", "right"}, {"nil"}};
  for (const std::string& token : tokens) {
    const bool is_variable =
        token.size() <= 2 && std::islower(token.front()) != 0 && (token.size() == 1 || token.back() == '\'');
    if (is_variable) families.back().push_back(token);
  }
  while (true) {
    std::string& token = dice.pick(tokens);
    for (const std::vector<std::string>& family : families) {
      const std::string& other = dice.pick(family);
      if (other == token || std::ranges::count(family, token) == 0) continue;
      token = other;
      std::string changed;
      for (const std::string& each : tokens) changed += each;
      return changed;
    }
  }
}

}  // namespace wp::test
