#include "render/text/tree_text.hpp"

#include "render/formula/layout.hpp"
#include "render/proof/inference.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

// Deeper nodes are indented no further, or the text of a long proof would be quadratic in its size.
constexpr std::size_t kDeepestIndent = 40;
constexpr std::size_t kLeastRoom = 20;

std::string premise_list(const ProofView& view, const kernel::Node& node) {
  Words numbers;
  for (const NodeId premise : node.premises) numbers.push_back(std::to_string(view.number(premise)));
  return numbers.empty() ? "" : " [" + join(numbers, ", ") + "]";
}

std::string link_details(const ProofView& view, NodeId bud) {
  Words pairs;
  for (const auto& [here, there] : tag_pairs(view, bud)) {
    pairs.push_back("(" + std::to_string(here) + ", " + std::to_string(there) + ")");
  }
  const Words changes = renamings(view, bud);
  return " <pre={" + join(pairs, ", ") + "}>" +
         (changes.empty() ? "" : " <subst={" + join(changes, ", ") + "}>");
}

using Painter = std::string (Palette::*)(const std::string&) const;

// One node's text. Each part follows the last after a space, or starts a new row if it does not fit there.
class NodeRows {
 public:
  NodeRows(std::string opening, std::size_t column, std::size_t width, const Palette& palette)
      : text_(std::move(opening)),
        margin_(column),
        column_(column),
        room_(room_left(width, column + 1)),
        palette_(palette) {}

  void add(const Tokens& tokens, Painter painter, const std::string& turnstile = "") {
    std::string lead = turnstile.empty() ? "" : palette_.heading(turnstile) + " ";
    const std::size_t indent = turnstile.empty() ? 0 : turnstile.size() + 1;
    bool starts_row = column_ > margin_ && column_ - margin_ + indent + width_of(tokens) > room_;
    for (const std::string& row : texts_of(wrapped(tokens, room_ - indent))) {
      if (std::exchange(starts_row, true)) {
        text_ += "\n" + padded("", margin_);
        column_ = margin_;
      }
      text_ += " " + std::exchange(lead, padded("", indent)) +
               (painter != nullptr ? (palette_.*painter)(row) : row);
      column_ += 1 + indent + row.size();
    }
  }
  std::string text() const { return text_ + "\n"; }

 private:
  std::string text_;
  std::size_t margin_, column_, room_;
  const Palette& palette_;
};

std::string node_line(const ProofView& view, NodeId id, const Palette& palette, std::size_t width) {
  const kernel::Node& node = view.proof().at(id);
  const std::string margin = indentation(view.depth(id), width);
  const std::string number = std::to_string(view.number(id)) + ":";
  NodeRows rows(margin + palette.faint(number), margin.size() + number.size(), width, palette);
  rows.add(view.left_side(id), nullptr);
  rows.add(view.right_side(id), &Palette::code, "|-");
  const std::string label = "(" + rule_label(view, id) + ")" + premise_list(view, node);
  if (link_target(node)) {
    rows.add(word_tokens(label + link_details(view, id)), &Palette::link);
  } else {
    rows.add(word_tokens(label),
             std::holds_alternative<kernel::rule::Open>(node.rule) ? &Palette::bad : &Palette::rule);
  }
  return rows.text();
}

}  // namespace

// On a terminal the margin takes no more than a third of the width.
std::string indentation(std::size_t depth, std::size_t width) {
  return padded("", 2 * std::min(depth, width == 0 ? kDeepestIndent : width / 3 / 2));
}

std::size_t room_left(std::size_t width, std::size_t margin) {
  return width == 0 ? std::string::npos : std::max(width, margin + kLeastRoom) - margin;
}

std::string tree_text(const ProofView& view, const Palette& palette, std::size_t width) {
  std::string text;
  for (std::size_t tree = 0; tree < view.trees().size(); ++tree) {
    if (tree > 0) text += "\n" + palette.heading(view.title(tree) + ":") + "\n";
    for (const NodeId node : view.trees()[tree]) text += node_line(view, node, palette, width);
  }
  const std::vector<PrintedDefinition> definitions = view.derived_definitions();
  return definitions.empty() ? text : text + "\n" + definitions_text(definitions, palette);
}

std::string definitions_text(const std::vector<PrintedDefinition>& definitions, const Palette& palette) {
  std::string text = palette.heading("Derived predicates:") + "\n";
  for (const PrintedDefinition& definition : definitions)
    text += "  " + join(definition_lines(definition), "\n  ") + ";\n";
  return text;
}

}  // namespace wp::render
