// cli/while_prove/inspect.hpp: what while_prove can say about a file without proving anything.
#pragma once

#include "cli/session.hpp"

namespace wp::cli {

Status list_specifications(Session& session);  // --list-specs
Status print_translation(Session& session);
Status print_tree(Session& session);                     // --ast
Status print_core(Session& session, Property property);  // --core

}  // namespace wp::cli
