#include "cli/while_prove/many.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/failure.hpp"
#include "cli/while_prove/folders.hpp"
#include "cli/while_prove/records.hpp"
#include "support/files.hpp"

namespace wp::cli {
namespace {

constexpr const char* kTool = "while_prove";

// What --json prints for the file alone. The caller has no other thread, so the child may do anything.
std::string report_for(CommonOptions common, const ProveOptions& options, const std::string& path) {
  common.program = path;
  common.json = true;
  common.is_one_of_many = true;
  const int report = ::memfd_create("report", MFD_CLOEXEC);
  const pid_t child = report < 0 ? -1 : ::fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(report, STDOUT_FILENO);
    run_session(kTool, common, [&](Session& session) { return prove(session, options); });
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  std::string text(static_cast<std::size_t>(::lseek(report, 0, SEEK_END)), '\0');
  const bool is_whole = ::pread(report, text.data(), text.size(), 0) == std::ssize(text);
  ::close(report);
  if (WIFSIGNALED(status)) return defect(kTool, "ended by signal " + std::to_string(WTERMSIG(status))).json;
  return is_whole && render::Json::accept(text) ? text : defect(kTool, "ended without an answer").json;
}

void check_definitions(const std::string& path) {
  std::error_code absent;
  if (path == "-" || std::filesystem::is_other(path, absent))
    throw UsageError("-D is read once for each program, so with several it must name a regular file");
  read_file(path);
}

}  // namespace

Status prove_many(const CommonOptions& common, const ProveOptions& options,
                  std::span<const std::string> paths) {
  if (common.definitions) check_definitions(*common.definitions);
  render::Json records = render::Json::array();
  int status = 0;
  for (const auto& [path, trouble] : list_programs(paths)) {
    const std::string report = trouble.empty() ? report_for(common, options, path)
                                               : bad_input(kTool, InputError(path, trouble)).json;
    records.push_back(file_record(input_name(path), render::Json::parse(report)));
    status = std::max(status, records.back().at("exit").get<int>());
    if (!common.json) write_file("-", record_line(records.back()));
  }
  write_file("-",
             common.json ? render::json_report(kTool, status, std::move(records)) : summary_line(records));
  return static_cast<Status>(status);
}

}  // namespace wp::cli
