#include "syntax/advice.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <regex>
#include <string>

namespace wp::syntax {
namespace {

// How much text on each side the patterns see. It bounds the recursion of std::regex.
constexpr std::size_t kAdviceWindow = 120;

enum class Within : std::uint8_t { anything, command, formula };

// The patterns ignore case. An empty column matches anything.
struct Habit {
  std::string_view wanted;
  std::string_view read;    // Matches the end of what was read.
  std::string_view unread;  // Matches the start of the rest. Its first group, if any, is a foreign sign.
  std::string_view hint;
  Within within = Within::anything;
};

// Words of other languages. None is reserved, so they count only where the text makes no sense otherwise.
struct ForeignWords {
  std::string_view words;
  std::string_view hint;
};

constexpr std::string_view kHeaderFirst = "declarations and specifications come before the first command";
constexpr std::string_view kBlocks = "blocks are written 'if c then ... fi' and 'while c do ... od'";
constexpr std::string_view kComments = "a comment starts with // or /*";
constexpr std::string_view kAllocation =
    "a new cell is written 'x := new()' or 'x := new Node()', and its fields are assigned afterwards";
constexpr std::string_view kFieldAccess = "a cell is read and written by its fields, as in 'x.next'";
constexpr std::string_view kExistentials =
    "an existential needs no quantifier: prime it, as in x->y' * ls(y', nil)";
constexpr std::string_view kUniversals =
    "there is no universal quantifier; define a predicate that says it of each cell";
constexpr std::string_view kConjunction = "atoms are joined by '*', and conditions by '&&'";
constexpr std::string_view kEntailment = "an entailment is written 'precondition: A; postcondition: B; skip'";
constexpr std::string_view kNoWand =
    "there is no magic wand; a segment, such as ls(x, y), often does its work";
constexpr std::string_view kProcedures =
    "a procedure is written 'proc f(x) returns (r) { ... }', before the main program";
constexpr std::string_view kContractEnd = "if the last '{' opens a body, end the contract before it with ';'";
constexpr std::string_view kRecords =
    "cells are declared as in 'fields: next, key;' or 'record Node { next, key: int }'";
constexpr std::string_view kLoops = "the loops are 'while c do ... od' and 'for i := a to b do ... od'";
constexpr std::string_view kSpecification =
    "a specification is written 'precondition: F;' and 'postcondition: F;'";

// These go before the words, since they show that a word was meant as a variable, or are plain whatever it
// is.
constexpr auto kPlainHabits = std::to_array<Habit>({
    {"", "", "≠", "write '!='"},
    {"", "", "≤|⩽", "write '<='"},
    {"", "", "≥|⩾", "write '>='"},
    {"", "", "→|↦|⟼", "write '->'", Within::formula},
    {"", "", "→", kFieldAccess},
    {"", "", "⇒|⟹", "write '=>'"},
    {"", "", "←|≔", "write ':='"},
    {"", "", "∗|⋆|✱|×|·", "write '*'"},
    {"", "", "∨", "write '\\/'", Within::formula},
    {"", "", "∨", "write '||'"},
    {"", "", R"(∧|/\\)", kConjunction},
    {"", "", "¬", "write '!'", Within::command},
    {"", "", "−|–|—", "write '-'"},
    {"", "", "’|′|‘|´", "write a plain '"},
    {"", "", "“|”", "write a plain \""},
    {"", "", R"((∃|\\exists))", kExistentials},
    {"", "", R"((∀|\\forall))", kUniversals},
    {"", "", R"((\|->|\\mapsto|:->|~>|\|=>))", "a cell is written 'x->y'", Within::formula},
    {"", "", R"((⊢|⊨|\|-|\|=))", kEntailment, Within::formula},
    {"", "", R"((--?(?:\*|∗)))", kNoWand, Within::formula},
    {"", "", R"((&\*&))", "atoms are joined by '*'"},
    {"", "", R"(#\s*(?:include|define)\b)",
     "there is no preprocessor; -D FILE reads definitions from a file"},
    {"'int'", "", "", "a field is a pointer, unless it says ': int'"},
    {"", "", "#", kComments},
    {"", "", R"(\*/)", "comments do not nest"},
    {"':='", "", "=", "assignment is written ':='"},
    {"':='", "", R"((<-|:\s+=))", "assignment is written ':='"},
    {"':='", "", R"((\+\+|--))", "there is no '++' or '--'; write 'i := i + 1' or 'i := i - 1'"},
    {"':='", "", R"(([-+*/%]=))", "there is no compound assignment; write it out, as in 'i := i + 1'"},
    {"", "", "->", "in a command, a field is written 'x.next'", Within::command},
    {"", R"(\b(?:fields|precondition|postcondition))", ":", kHeaderFirst, Within::command},
    {"", R"(\bspec)", "\"", kHeaderFirst},
    {"':='", R"((?:^|[^\w.])(?:proc|record|global))", R"([a-z_])",
     "declarations come before the main program's first command, and outside procedures"},
});

constexpr auto kForeignWords = std::to_array<ForeignWords>({
    {"if|then|elif|else|fi|while|do|od|new|skip|stop|free|assert|assume|return|break|continue|fields|spec|"
     "precondition|postcondition|emp|true|false|for|proc|record|global|returns",
     "keywords are written in lower case"},
    {"done|endwhile|end_while|wend|enddo|elihw", "a loop ends with 'od'"},
    {"endif|end_if", "a conditional ends with 'fi'"},
    {"begin|end", "there is no 'begin' or 'end'; a loop ends with 'od', and a conditional with 'fi'"},
    {"elsif|elseif", "write 'elif'"},
    {"for|foreach|repeat|until|loop", kLoops},
    {"switch|case|match", "choose with 'if c then ... elif c then ... else ... fi'"},
    {"goto", "write 'goto name', and 'label name' where it leads"},
    {"malloc|calloc|alloc|allocate|cons|sizeof", kAllocation},
    {"dispose|delete|del|dealloc|deallocate", "a cell is freed by 'free(x)'"},
    {"int|integer|long|short|unsigned|size_t|char|bool|boolean|float|double|var|let|local|const|auto",
     "variables are not declared: their uses decide their sorts, so just write 'i := 0'"},
    {"struct|typedef|class|type|field", kRecords},
    {"def|function|func|fun|fn|procedure|method|void", kProcedures},
    {"print|printf|println|puts|write|writeln", "there is no output; 'assert(c)' checks a value"},
    {"read|readln|scanf|input|rand|random|nondet|havoc",
     "'x := *' gives x any value, and '*' is either condition"},
    {"pass|nop|noop", "write 'skip'"},
    {"exit|halt|abort", "'return' and 'stop' end the run, and 'assert(false)' is a fault"},
    {"requires|require|pre|ensures|ensure|post", kSpecification},
    {"invariant|inv", "a hint stands before 'do', as in 'while c invariant F do'"},
    {"decreases|variant", "a measure stands before 'do', as in 'while c decreases n do'"},
    {"predicate|pred|inductive", "a definition is written 'name { heap => name(x) | ... }'"},
    {"exists|ex", kExistentials},
    {"forall", kUniversals},
    {"empty", "the empty heap is written 'emp'"},
    {"not", "write '!', as in !(x = y)"},
});

constexpr auto kOtherHabits = std::to_array<Habit>({
    {"", "", R"(and\b)", "atoms are joined by '*'", Within::formula},
    {"", "", R"(or\b|\|(?!\|))", "heaps are joined by '\\/'", Within::formula},
    {"", "", R"(and\b)", "write '&&'"},
    {"", "", R"(or\b)", "write '||'"},
    {"", "", R"(mod\b)", "write '%'"},
    {"", "", R"(div\b)", "write '/'"},
    {"", "", R"(is\b)", "compare with '=' or '!=', as in x = nil"},
    {"", "<", ">", "write '!='"},
    {"", "/", "=", "write '!='"},
    {"", "", "(~=)", "write '!='"},
    {"", "[=!]=", "=", "compare with '=' or '!='"},
    {"", "=", "<", "write '<='"},
    {"", "", "=>", "write '>='", Within::command},
    {"a command", "", R"((\+\+|--)\w)", "there is no '++' or '--'; write 'i := i + 1' or 'i := i - 1'"},
    {"a value", R"(\+)", R"(\+)", "there is no '++' or '--'; write 'i := i + 1' or 'i := i - 1'"},
    {"", "", R"((--|%|\(\*)(?:\s|\w+\s))", kComments},
    {"')'", R"(\(\*)", R"(.*\*\))", kComments},
    {"", "", R"(\^\s*(?:\.|:=))", kFieldAccess},
    {"", "", R"(\^)", "there is no power, and a field is written 'x.next'", Within::command},
    {"", "<", "<", "there are no operators on bits; multiply or divide by a power of 2"},
    {"", ">", ">", "there are no operators on bits; multiply or divide by a power of 2"},
    {"a command", "", R"(\*|\[)", kFieldAccess},
    {"", R"([=(]\s*\*)", R"(\w|\()", kFieldAccess, Within::command},
    {"a value", "", R"(\[)", kFieldAccess, Within::command},
    {"a condition", "", R"(\[)", kFieldAccess},
    {"a value", "->", R"(\[|\{|<)", "a cell lists its slots in order, as in 'x->a, b'"},
    {"", R"(->\s*\(\s*[\w']+)", ",|:", "a cell lists its slots in order, as in 'x->a, b'"},
    {"", R"((?:->|,)\s*-)", "", "in a formula, '_' stands for any value", Within::formula},
    {"", "", R"(\[)", "there are no arrays; link cells through their fields"},
    {"a value", "", "&", "a variable has no address; only 'new()' makes one"},
    {"", "", "&(?!&)", "atoms are joined by '*'", Within::formula},
    {"", "", "&(?!&)", "did you mean '&&'? There are no operators on bits"},
    {"", "", R"(\|(?!\|))", "did you mean '||'? There are no operators on bits", Within::command},
    {"", "", R"(\\/)", "conditions are joined by '||'", Within::command},
    {"a value", "", R"(\?(?!\?))", "'x := *' gives x any value, and '_' is any value in a formula"},
    {"", "", R"(\?(?!\?))", "there is no conditional expression; write 'if c then ... else ... fi'"},
    {"a field name", R"(\d\.)", R"(\d)", "the only numbers are integers"},
    {"", "", R"(\d+[a-z_])", "an integer has decimal digits only, and a product needs '*'"},
    {"a value", "", "[\"']", "there are no strings or characters; a value is a pointer or an integer"},
    {"a command", "", R"(new\b)", kAllocation},
    {"'('", R"(\bnew(?:\s+\w+)?)", "", kAllocation},
    {"'('", R"(\b(?:proc\s+\w+|returns))", "", kProcedures},
    {"')'", R"(\bnew\s*\()", "", kAllocation},
    {"'('", "", "", "the operand stands in parentheses, as in 'free(x)' and 'assert(x != nil)'",
     Within::command},
    {"'to' or 'downto'", "", "", kLoops},
    {"'do'", "", R"((?:step|by)\b)", "a 'for' loop counts in steps of 1; use 'while' for others"},
    {"':='", R"(\bfor\s+\w+)", "", kLoops},
    {"',' or ')'", "", R"(:|\*|[a-z_])", "parameters are not given sorts: their uses decide"},
    {"a contract or '{'", R"(\})", "$|proc\\b|precondition\\b", kContractEnd},
    {"a contract or '{'", "", "", kProcedures},
    {"',' or '}'", R"(->[^;]*)", "[:;(]", kContractEnd},
    {"',' or '}'", "", ";", "fields are separated by ','"},
    {"')'", R"(\breturn\s*\(.*)", ",", "the values of a 'return' take no parentheses"},
    {"';'", R"(\bglobal\s[^;]*)",
     ":?=", "a global has no initial value; assign it, or state it in the precondition"},
    {"';'", R"(:=[^;]*\w)", ":=", "assign one variable at a time"},
    {"'then'", "", R"([{:]|do\b)", kBlocks},
    {"'do'", "", R"([{:]|then\b)", kBlocks},
    {"'then'", "", ":=", "comparison is written '='"},
    {"'do'", "", ":=", "comparison is written '='"},
    {"a command", "", R"([{}]|do\b)",
     "blocks are written 'if c then ... fi' and 'while c do ... od', and assertions 'assert(c)'"},
    {"';'", "", R"(\})", kBlocks, Within::command},
    {"':='", "", R"(\{)", kHeaderFirst},
    {"':='", "", ":", "there are no labels, and variables are not declared"},
    {"':='", "", R"(\*?\s*[a-z_]\w*\s*(?::?=|,))",
     "variables are not declared: their uses decide their sorts"},
    {"')'", "", "->", "a cell or a heap takes no parentheses"},
    {"')'", "", R"(\()", "a predicate or a heap takes no parentheses"},
    {"'precondition:'", "", R"(\{)", kSpecification},
    {"a formula", "", R"(\{)", "a formula takes no braces"},
    {"a formula", R"(\binvariant)", ":", "a hint has no colon: 'while c invariant F do'"},
    {"a formula", "", "", "the empty heap is written 'emp'"},
    {"'precondition:'", "", "", "a program starts with its precondition, such as 'precondition: emp;'"},
    {"a definition", "", "", "a definition is written 'name { heap => name(x) | ... }'"},
    {"'=>'", "", "", "a rule is written 'heap => name(arguments)'"},
});

// The first group of a match, which may be empty; nothing if there is no match.
std::optional<std::string_view> find_pattern(const std::string& pattern, std::string_view text) {
  std::cmatch match;
  if (!std::regex_search(text.data(), text.data() + text.size(), match,
                         std::regex(pattern, std::regex::icase)))
    return std::nullopt;
  return match[1].matched ? std::string_view(match[1].first, match[1].second) : std::string_view();
}

std::optional<Advice> habit_at(const Impasse& impasse, const auto& habits) {
  for (const Habit& habit : habits) {
    if (!habit.wanted.empty() && habit.wanted != impasse.wanted) continue;
    if (habit.within == (impasse.in_command ? Within::formula : Within::command)) continue;
    const auto sign = find_pattern("^(?:" + std::string(habit.unread) + ")", impasse.unread);
    if (sign && find_pattern("(?:" + std::string(habit.read) + ")$", impasse.read))
      return Advice{habit.hint, {}, *sign};
  }
  return std::nullopt;
}

// The last word is foreign if it opens a command or is applied to something. The next is, unless it is
// assigned to.
std::optional<Advice> foreign_word_at(const Impasse& impasse) {
  const bool stands_alone = impasse.wanted == "':='" || impasse.wanted.starts_with("a comparison");
  if (stands_alone ||
      find_pattern(
          R"(^(?!(?:then|do|od|fi|if|while|else|elif|skip|free|assert|assume)\b)(?:\(|\w+(?![\w.]|\s*:=)))",
          impasse.unread)) {
    const std::string_view last = find_pattern(R"((?:^|[^\w.])(\w+)$)", impasse.read).value_or("");
    if (auto advice = advice_for_word(last)) return advice;
  }
  auto advice = advice_for_word(find_pattern(R"(^(\w+)\b(?!\.\w|\s*:=))", impasse.unread).value_or(""));
  if (advice) advice->foreign_word = {};
  return advice;
}

}  // namespace

// A word that is spelled as our own keyword is not foreign.
std::optional<Advice> advice_for_word(std::string_view word) {
  if (word.size() > kAdviceWindow) return std::nullopt;
  for (const ForeignWords& row : kForeignWords) {
    const bool is_ours = &row == &kForeignWords.front() && std::ranges::none_of(word, [](char letter) {
      return letter >= 'A' && letter <= 'Z';
    });
    if (!is_ours && find_pattern("^(?:" + std::string(row.words) + ")$", word)) return Advice{row.hint, word};
  }
  return std::nullopt;
}

std::optional<Advice> advice_for(const Impasse& impasse) {
  Impasse near = impasse;
  near.read.remove_prefix(near.read.size() - std::min(near.read.size(), kAdviceWindow));
  near.unread = near.unread.substr(0, kAdviceWindow);
  if (auto advice = habit_at(near, kPlainHabits)) return advice;
  if (!near.unread.empty() && (near.unread.front() < ' ' || near.unread.front() > '~')) return std::nullopt;
  if (auto advice = foreign_word_at(near)) return advice;
  return habit_at(near, kOtherHabits);
}

}  // namespace wp::syntax
