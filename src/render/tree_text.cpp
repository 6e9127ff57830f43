#include "render/tree_text.hpp"

#include "render/inference.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

// Deeper nodes are indented no further, or the text of a long proof would be quadratic in its size.
constexpr std::size_t kDeepestIndent = 40;

std::string premise_list(const Outline& outline, const kernel::Node& node) {
  Words numbers;
  for (const NodeId premise : node.premises) numbers.push_back(std::to_string(outline.number(premise)));
  return numbers.empty() ? "" : " [" + join(numbers, ", ") + "]";
}

std::string link_details(const Outline& outline, NodeId bud) {
  Words pairs;
  for (const auto& [here, there] : tag_pairs(outline, bud)) {
    pairs.push_back("(" + std::to_string(here) + ", " + std::to_string(there) + ")");
  }
  const Words changes = renamings(outline, bud);
  return " <pre={" + join(pairs, ", ") + "}>" +
         (changes.empty() ? "" : " <subst={" + join(changes, ", ") + "}>");
}

std::string node_line(const Outline& outline, NodeId id, const Palette& palette) {
  const kernel::Node& node = outline.proof().at(id);
  std::string line(2 * std::min(outline.depth(id), kDeepestIndent), ' ');
  line += palette.faint(std::to_string(outline.number(id)) + ":") + " " + outline.left_side(id);
  line += " " + palette.heading("|-") + " " + palette.code(outline.right_side(id)) + " ";
  const std::string label = "(" + rule_label(outline, id) + ")";
  if (link_target(node)) {
    line += palette.link(label + premise_list(outline, node) + link_details(outline, id));
  } else if (std::holds_alternative<kernel::rule::Open>(node.rule)) {
    line += palette.bad(label);
  } else {
    line += palette.rule(label) + palette.faint(premise_list(outline, node));
  }
  return line + "\n";
}

}  // namespace

std::string tree_text(const Outline& outline, const Palette& palette) {
  std::string text;
  for (std::size_t tree = 0; tree < outline.trees().size(); ++tree) {
    if (tree > 0) text += "\n" + palette.heading("Lemma " + std::to_string(tree) + ":") + "\n";
    for (const NodeId node : outline.trees()[tree]) text += node_line(outline, node, palette);
  }
  const Words definitions = outline.derived_definitions();
  return definitions.empty() ? text : text + "\n" + definitions_text(definitions, palette);
}

std::string definitions_text(const std::vector<std::string>& definitions, const Palette& palette) {
  std::string text = palette.heading("Derived predicates:") + "\n";
  for (const std::string& definition : definitions)
    text += "  " + join(definition_lines(definition), "\n  ") + ";\n";
  return text;
}

}  // namespace wp::render
