// render/proof/inference.hpp: the rule at a node, as a label and as a sentence.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "render/proof/proof_view.hpp"

namespace wp::render {

std::string rule_label(const ProofView& view, NodeId node);  // "While", "ls L.Unf.", "Cut: fold ls"
std::string rule_sentence(const ProofView& view, NodeId node);

// What a node is called where it is used: "Lemma 2", or "hypothesis 14" within a proof by induction.
std::string lemma_name(const ProofView& view, NodeId user, NodeId lemma);

// Of a back-link: each tag of the bud with the tag that it has at the companion.
std::vector<std::pair<unsigned, unsigned>> tag_pairs(const ProofView& view, NodeId bud);
// Of a back-link or a Subst: "y' := z'" for each variable of the premise that the node calls otherwise.
std::vector<std::string> renamings(const ProofView& view, NodeId node);

}  // namespace wp::render
