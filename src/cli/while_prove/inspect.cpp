#include "cli/while_prove/inspect.hpp"

#include <nlohmann/json.hpp>

#include "certificate/writer.hpp"
#include "cli/failure.hpp"
#include "render/json/envelope.hpp"
#include "syntax/ast_json.hpp"

namespace wp::cli {

Status list_specifications(Session& session) {
  std::string text;
  render::Json results = render::Json::array();
  const syntax::Module module = session.load();
  for (const syntax::Claim& claim : module.claims(std::nullopt, session.options().procedure)) {
    const std::optional<std::string> key = claim.key();
    if (!key) continue;
    text += *key + "\n";
    results.push_back(render::claim_identity(claim.identity()));
  }
  session.finish(Status::success,
                 session.options().json ? render::json_report("while_prove", 0, results) : text);
}

Status print_translation(Session& session) { session.finish(Status::success, session.translate().text()); }

Status print_tree(Session& session) {
  if (!session.options().c_files.empty()) throw UsageError("--ast reads no C; give it what --emit-wl prints");
  session.finish(Status::success, syntax::ast_json(session.load()));
}

Status print_core(Session& session, Property property) {
  const std::vector<Task> tasks = session.load_tasks(property);
  session.finish(Status::success, certificate::core_document(tasks));
}

}  // namespace wp::cli
