// search/payload.hpp: integers that a program only stores and copies. States say nothing about them.
#pragma once

#include "search/workspace.hpp"

namespace wp::search {

bool moves_payload(PointId point, Workspace& workspace);  // The command makes one from others.
bool matters_at_entry(Var parameter, const Procedure& procedure, Workspace& workspace);
// The node follows the command at the point. If that has stored a payload, the slot comes to hold anything.
NodeId without_payload(NodeId node, PointId point, Workspace& workspace);

}  // namespace wp::search
