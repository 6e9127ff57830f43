#include "cli/while_prove/inspect.hpp"

#include <nlohmann/json.hpp>

#include "certificate/writer.hpp"
#include "render/json/envelope.hpp"
#include "syntax/ast_json.hpp"

namespace wp::cli {

Status list_specifications(Session& session) {
  std::string text;
  render::Json results = render::Json::array();
  for (const std::string& name : session.load().specification_names()) {
    text += name + "\n";
    results.push_back({{"spec", name}});
  }
  session.finish(Status::success,
                 session.options().json ? render::json_report("while_prove", 0, results) : text);
}

Status print_tree(Session& session) { session.finish(Status::success, syntax::ast_json(session.load())); }

Status print_core(Session& session, Property property) {
  const std::vector<Task> tasks = session.load_tasks(property);
  session.finish(Status::success, certificate::core_document(tasks));
}

}  // namespace wp::cli
