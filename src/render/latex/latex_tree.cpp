#include "render/latex/latex_tree.hpp"

#include <numeric>
#include <ranges>

#include "render/escape.hpp"
#include "render/formula/layout.hpp"
#include "render/latex/latex_math.hpp"
#include "render/proof/inference.hpp"
#include "render/proof/traces.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

// Widths are in characters and heights in lines. They are estimates: the page shrinks a piece that overflows.
constexpr std::size_t kPieceWidth = 185;
constexpr std::size_t kPieceHeight = 24;
constexpr std::size_t kSequentWidth = 125;
constexpr std::size_t kMostSequentLines = 6;  // A longer side is named in the tree and spelt out below it.
constexpr std::size_t kReferenceWidth = 12;
constexpr std::size_t kPremiseGap = 4;
constexpr std::size_t kMostPremisesDrawn = 8;

struct Extent {
  std::size_t width = kReferenceWidth;
  std::size_t height = 1;
};

struct Sequent {
  using Side = std::vector<Tokens>;  // In lines.
  Side left, right;

  static std::size_t shown_lines(const Side& side) {
    return side.size() > kMostSequentLines ? 1 : side.size();
  }
  static std::size_t width(const Side& side) {
    if (side.size() > kMostSequentLines) return kReferenceWidth;
    return width_of(std::ranges::max(side, {}, width_of));
  }
  bool fits_a_line() const {
    return shown_lines(left) + shown_lines(right) == 2 && width(left) + width(right) <= kSequentWidth;
  }
  Extent extent() const {
    if (fits_a_line()) return {width(left) + width(right) + kReferenceWidth / 2, 1};
    return {std::max(width(left), width(right)) + kReferenceWidth / 2,
            shown_lines(left) + shown_lines(right)};
  }
};

class TreeSetter {
 public:
  TreeSetter(const ProofView& view, const Evidence& evidence, std::string key)
      : view_(view),
        key_(std::move(key)),
        starts_piece_(view.proof().nodes.size()),
        companions_(view.companions()) {
    if (const kernel::Theorem* theorem = evidence.theorem_drawn()) {
      for (const auto& edge : progress_edges(view, *theorem)) progresses_.insert(edge.first);
    }
    if (evidence.obstacle != nullptr) {
      stuck_.insert(evidence.obstacle->node);
      stuck_.insert(evidence.obstacle->cycle.begin(), evidence.obstacle->cycle.end());
    }
    for (const std::vector<NodeId>& tree : view.trees()) cut_into_pieces(tree);
  }

  std::string trees() {
    std::string text;
    for (std::size_t tree = 0; tree < view_.trees().size(); ++tree) {
      for (const NodeId node : view_.trees()[tree]) {
        if (!starts_piece_[index(node)]) continue;
        std::string title = latex_escaped(view_.title(tree));
        if (view_.depth(node) > 0) title = "Node " + number(node) + (title.empty() ? "" : ", in " + title);
        text += "\\begin{wppiece}{" + title + "}\n" + inferences(node) + "\\end{wppiece}\n";
        text += std::exchange(spelt_out_, "") + "\n";
      }
    }
    return text;
  }

 private:
  std::string number(NodeId node) const { return std::to_string(view_.number(node)); }
  std::string anchor(NodeId node) const {
    return "{" + key_ + "." + number(node) + "}{" + number(node) + "}";
  }

  Sequent sequent(NodeId node) const {
    return {wrapped(view_.left_side(node), kSequentWidth),
            wrapped(figure_right_side(view_, node), kSequentWidth)};
  }

  // From the leaves down: while a node's premises are too wide or too high, the largest moves to its own
  // piece.
  void cut_into_pieces(const std::vector<NodeId>& tree) {
    starts_piece_[index(tree.front())] = true;
    std::map<NodeId, Extent> extents;
    for (const NodeId node : std::views::reverse(tree)) {
      const std::span<const NodeId> premises = children(view_.proof().at(node));
      const Extent own = sequent(node).extent();
      const auto cut = [&](NodeId premise) {
        starts_piece_[index(premise)] = true;
        extents[premise] = {};
      };
      for (const NodeId premise : premises) {
        if (premises.size() > kMostPremisesDrawn || extents[premise].height + own.height > kPieceHeight)
          cut(premise);
      }
      const auto premise_width = [&](NodeId premise) { return extents[premise].width + kPremiseGap; };
      const auto total = [&] {
        return std::transform_reduce(premises.begin(), premises.end(), 0UL, std::plus(), premise_width);
      };
      // A leaf alone makes a poor piece, so it moves last.
      const auto urgency = [&](NodeId premise) {
        const bool is_subtree = !children(view_.proof().at(premise)).empty();
        return std::tuple(!starts_piece_[index(premise)], is_subtree, premise_width(premise));
      };
      while (premises.size() > 1 && premises.size() <= kMostPremisesDrawn && total() > kPieceWidth) {
        cut(std::ranges::max(premises, {}, urgency));
      }
      Extent whole{own.width + rule_label(view_, node).size(), own.height};
      if (!premises.empty() && premises.size() <= kMostPremisesDrawn)
        whole.width = std::max(whole.width, total() - kPremiseGap);
      for (const NodeId premise : premises) {
        whole.height = std::max(whole.height, own.height + extents[premise].height);
        extents.erase(premise);
      }
      extents[node] = whole;
    }
  }

  Words side(const Sequent::Side& lines, const std::string& name) {
    if (lines.size() > kMostSequentLines) {
      spelt_out_ +=
          "\\noindent where $" + name + "$ is " + latex_running_formula(joined(lines, word_tokens(" ")));
      return {name};
    }
    Words set;
    for (const Tokens& line : lines) set.push_back(latex_formula(line) + "{}");
    return set;
  }

  std::string conclusion(NodeId node) {
    const Sequent parts = sequent(node);
    const Words left = side(parts.left, "H_{" + number(node) + "}");
    const Words right = side(parts.right, "G_{" + number(node) + "}");
    std::string text =
        join(left, "\\\\ ") + (parts.fits_a_line() ? "" : "\\\\ {}") + "\\vdash " + join(right, "\\\\ ");
    if (!parts.fits_a_line()) text = "\\wplines{" + text + "}";
    if (stuck_.contains(node)) text = "\\wpstuck{" + text + "}";
    return (companions_.contains(node) ? "\\wpcompanion" : "\\wpnode") + anchor(node) + text;
  }

  std::string label(NodeId node) const {
    if (const std::optional<NodeId> target = link_target(view_.proof().at(node)))
      return "\\wplink" + anchor(*target);
    std::string text = "\\wprule{" + latex_escaped(rule_label(view_, node)) + "}";
    for (const NodeId hypothesis : view_.targets(node)) text += "\\wphypothesis" + anchor(hypothesis);
    return text;
  }

  // It recurses no deeper than a piece is high.
  std::string inferences(NodeId node) {
    const std::span<const NodeId> premises = children(view_.proof().at(node));
    std::string text;
    std::size_t count = premises.size();
    if (count > kMostPremisesDrawn) {
      text = "\\hypo{\\wpsee" + anchor(premises.front()) + "\\quad\\cdots\\quad\\wpsee" +
             anchor(premises.back()) + "}\n";
      count = 1;
    } else {
      for (const NodeId premise : premises) {
        text +=
            starts_piece_[index(premise)] ? "\\hypo{\\wpsee" + anchor(premise) + "}\n" : inferences(premise);
      }
    }
    return text + "\\infer{" + std::to_string(count) + "}[" + label(node) +
           (progresses_.contains(node) ? "\\wpprogress" : "") + "]{" + conclusion(node) + "}\n";
  }

  const ProofView& view_;
  std::string key_;
  std::vector<bool> starts_piece_;
  std::set<NodeId> progresses_, stuck_, companions_;
  std::string spelt_out_;
};

}  // namespace

std::string latex_trees(const ProofView& view, const Evidence& evidence, const std::string& key) {
  return TreeSetter(view, evidence, key).trees();
}

}  // namespace wp::render
