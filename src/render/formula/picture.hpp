// render/formula/picture.hpp: a symbolic heap as boxes and arrows, with every name spelt out.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/formula/names.hpp"

namespace wp::render {

struct Picture {
  struct Box {
    std::string text;
    bool is_cell = false;
    std::optional<std::string> root;
    std::vector<std::pair<std::string, std::string>> slots;  // A field or a parameter, and its value.
    std::string record;                                      // Of a cell, unless that is unnamed.
  };
  std::vector<Box> boxes;  // One for each atom.
  std::vector<std::pair<std::string, std::string>> equalities;
};

// `tags` is empty or holds one tag per atom.
Picture picture_of(const ReadableHeap& heap, const Program& program, const Definitions& definitions,
                   std::span<const unsigned> tags = {});

}  // namespace wp::render
