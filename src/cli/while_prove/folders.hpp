// cli/while_prove/folders.hpp: the programs that a list of files and folders stands for.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace wp::cli {

struct Listed {
  std::string path;
  std::string trouble;  // Why a folder gives no program. Empty for a file.
};

// A file stands for itself, and a folder for its programs at any depth, sorted by name, less hidden ones.
std::vector<Listed> list_programs(std::span<const std::string> paths);

}  // namespace wp::cli
