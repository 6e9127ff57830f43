// render/outline/outline.hpp: a proof outline: the program, with what the proof knows between its commands.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/certify.hpp"
#include "logic/print.hpp"
#include "render/loops/loops.hpp"

namespace wp::render {

struct OutlineLine {
  enum class Kind : std::uint8_t {
    command,
    assertion,
    invariant,  // Of the loop that follows,
    measure,    // and why it ends.
    frame,      // What the next commands leave alone. Their assertions go without it.
    header,     // Of a procedure. One of its summaries follows, with its proof.
    precondition,
    postcondition,
  };
  Kind kind = Kind::command;
  std::uint32_t depth = 0;
  std::string text;           // Of a command, a header or a measure.
  std::vector<Tokens> cases;  // Of the others: at least one disjunct.
  std::optional<Span> span;
  std::vector<Picture> pictures;  // Of the cases, unless no run comes here.

  bool is_code() const { return kind == Kind::command || kind == Kind::header; }
  std::vector<Tokens> parts() const;  // Its cases, or else its text.
};

struct Outline {
  std::vector<OutlineLine> lines;
  std::vector<PrintedDefinition> definitions;  // Of the derived predicates that the lines use.
};

Outline outline_of(const Task& task, const Explained& explained);
std::string kind_name(OutlineLine::Kind kind);

}  // namespace wp::render
