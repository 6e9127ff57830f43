#include "cli/while_prove/folders.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/destinations.hpp"

namespace wp::cli {
namespace {

namespace fs = std::filesystem;

// `entered` keeps a link from leading round in a circle.
void add_folder(const fs::path& folder, std::set<fs::path>& entered, std::vector<Listed>& found) {
  std::error_code error;
  const fs::path real = fs::canonical(folder, error);
  if (!error && !entered.insert(real).second) return;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) found.push_back({folder, "cannot read the folder: " + error.message()});
  std::ranges::sort(entries);
  for (const fs::path& entry : entries) {
    if (entry.filename().string().starts_with('.')) continue;
    if (fs::is_directory(entry, error)) {
      add_folder(entry, entered, found);
    } else if (is_named_as_program(entry)) {
      found.push_back({entry});
    }
  }
}

}  // namespace

std::vector<Listed> list_programs(std::span<const std::string> paths) {
  std::vector<Listed> found;
  for (const std::string& path : paths) {
    std::error_code absent;
    if (path == "-" || !fs::is_directory(path, absent)) {
      found.push_back({path});
      continue;
    }
    const std::size_t before = found.size();
    std::set<fs::path> entered;
    add_folder(path, entered, found);
    if (found.size() == before) found.push_back({path, "the folder holds no .wl file"});
  }
  std::set<fs::path> seen;
  std::vector<Listed> once;
  for (Listed& listed : found) {
    if (seen.insert(fs::path(listed.path).lexically_normal()).second) once.push_back(std::move(listed));
  }
  return once;
}

}  // namespace wp::cli
