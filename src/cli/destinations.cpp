#include "cli/destinations.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>

#include "support/files.hpp"
#include "syntax/parser.hpp"

namespace wp::cli {
namespace {

namespace fs = std::filesystem;

bool is_input(const CommonOptions& options, const std::string& output) {
  const auto is = [&](const std::string& input) {
    return is_same_file(output, input == "-" ? "/dev/stdin" : input);
  };
  return is(options.program) || std::ranges::any_of(options.c_files, is) ||
         (options.definitions && is(*options.definitions)) ||
         (options.property_file && is(*options.property_file));
}

// The name speaks for a file that has a mistake in it.
bool is_named_as_source(const std::string& path) {
  return is_named_as_program(path) || boost::iends_with(path, ".defs");
}

bool parses_as_source(const std::string& path) {
  for (const auto parse : {syntax::parse_draft, syntax::parse_definitions}) {
    try {
      Sources sources;
      const syntax::ast::File tree = parse(sources, sources.add(path, read_file(path)));
      return parse == syntax::parse_draft || !tree.definitions.empty();
    } catch (const InputError&) {
      continue;
    }
  }
  return false;
}

}  // namespace

bool is_named_as_program(const std::string& path) {
  return boost::iends_with(path, ".wl") || boost::iends_with(path, ".wl2");
}

void protect_sources(const CommonOptions& options, const std::string& output) {
  std::error_code absent;
  if (output == "-" || !fs::is_regular_file(output, absent)) return;
  if (is_input(options, output))
    throw InputError(output, "an output would overwrite this file, which is an input");
  if (fs::is_empty(output, absent)) return;
  const bool is_c = c::is_named_as_c(output) || output.ends_with(".h");
  if ((is_c && !read_file(output).starts_with(c::kHarnessOpening)) || is_named_as_source(output) ||
      is_named_as_source(fs::canonical(output, absent)) || parses_as_source(output)) {
    throw InputError(output,
                     "an output would overwrite this file, which is a program or holds definitions; "
                     "give the output another name");
  }
}

void check_destinations(const CommonOptions& options, std::span<const std::string> outputs) {
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    const std::string& output = outputs[at];
    if (output == "-") continue;
    protect_sources(options, output);
    require_writable(output);
    for (const std::string& earlier : outputs.first(at)) {
      if (earlier != "-" && is_same_file(earlier, output))
        throw InputError(output, "two outputs would overwrite each other in this file");
    }
  }
}

}  // namespace wp::cli
