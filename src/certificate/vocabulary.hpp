// certificate/vocabulary.hpp: the words of the format, which the writer and the reader share.
//
// Each table follows the order of the enum or variant that it spells.
#pragma once

#include <array>
#include <string_view>

#include "interpret/witness.hpp"
#include "kernel/proof.hpp"

namespace wp::certificate {

template <typename... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view(each)...};
}

inline constexpr std::string_view kFormat = "while_prove-certificate";
inline constexpr std::string_view kCoreFormat = "while_prove-core";
inline constexpr int kVersion = 2;  // Each version only adds to the one before.
inline constexpr int kCoreVersion = 1;

inline constexpr std::string_view kPointsTo = "->";  // The name of the record follows it.
inline constexpr auto kSorts = words("pointer", "integer", "sequence");
inline constexpr auto kRelations = words("=", "!=", "<", "<=", ">", ">=", "~", "!~", "in", "notin");
inline constexpr auto kOperators =
    words("+", "-", "*", "/", "%", "size", "sum", "[]", "[_]", "rev", "++");  // From Expr::Op::add on.
inline constexpr auto kCommands = words("skip", "stop", "exit", "fail", "assign", "compute", "havoc", "load",
                                        "store", "new", "free", "branch", "check", "call", "return");
inline constexpr auto kRules =
    words("open", "left-or", "ex-falso", "unfold", "split-pointers", "split-integers", "execute", "simplify",
          "frame", "subst", "backlink", "fold", "cut", "identity", "local", "call");
inline constexpr auto kEndings = words("finishes", "faults", "repeats", "recurs", "confined");
static_assert(kCommands.size() == std::variant_size_v<Command>);
static_assert(kRules.size() == std::variant_size_v<kernel::Rule>);
static_assert(kEndings.size() == std::variant_size_v<interpret::Ending>);

// Any variable but a program's is a sign for its sort, a letter for its kind and its index, as in "@l3".
inline constexpr std::string_view kSortSigns = "@#$";
inline constexpr std::string_view kKindLetters = "plb";  // From VarKind::parameter on.

}  // namespace wp::certificate
