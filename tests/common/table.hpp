// common/table.hpp: reads an expected.tsv.
#pragma once

#include <map>

#include "common/process.hpp"

namespace wp::test {

// The rows of a table with a header, by the names of its columns.
inline std::vector<std::map<std::string, std::string>> rows_of(const std::filesystem::path& table) {
  std::istringstream lines(contents(table));
  std::string header;
  std::getline(lines, header);
  std::vector<std::map<std::string, std::string>> rows;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream names(header);
    std::istringstream cells(line);
    auto& row = rows.emplace_back();
    for (std::string name; std::getline(names, name, '\t');) std::getline(cells, row[name], '\t');
  }
  return rows;
}

}  // namespace wp::test
