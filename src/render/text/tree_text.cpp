#include "render/text/tree_text.hpp"

#include "render/proof/inference.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

// Deeper nodes are indented no further, or the text of a long proof would be quadratic in its size.
constexpr std::size_t kDeepestIndent = 40;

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

std::string node_line(const ProofView& view, NodeId id, const Palette& palette) {
  const kernel::Node& node = view.proof().at(id);
  std::string line(2 * std::min(view.depth(id), kDeepestIndent), ' ');
  line += palette.faint(std::to_string(view.number(id)) + ":") + " " + view.left_side(id);
  line += " " + palette.heading("|-") + " " + palette.code(view.right_side(id)) + " ";
  const std::string label = "(" + rule_label(view, id) + ")";
  if (link_target(node)) {
    line += palette.link(label + premise_list(view, node) + link_details(view, id));
  } else if (std::holds_alternative<kernel::rule::Open>(node.rule)) {
    line += palette.bad(label);
  } else {
    line += palette.rule(label) + palette.faint(premise_list(view, node));
  }
  return line + "\n";
}

}  // namespace

std::string tree_text(const ProofView& view, const Palette& palette) {
  std::string text;
  for (std::size_t tree = 0; tree < view.trees().size(); ++tree) {
    if (tree > 0) text += "\n" + palette.heading("Lemma " + std::to_string(tree) + ":") + "\n";
    for (const NodeId node : view.trees()[tree]) text += node_line(view, node, palette);
  }
  const Words definitions = view.derived_definitions();
  return definitions.empty() ? text : text + "\n" + definitions_text(definitions, palette);
}

std::string definitions_text(const std::vector<std::string>& definitions, const Palette& palette) {
  std::string text = palette.heading("Derived predicates:") + "\n";
  for (const std::string& definition : definitions)
    text += "  " + join(definition_lines(definition), "\n  ") + ";\n";
  return text;
}

}  // namespace wp::render
