#include "render/formula/picture.hpp"

#include "program/print.hpp"
#include "render/formula/definition_shape.hpp"

namespace wp::render {

Picture picture_of(const ReadableHeap& heap, const Program& program, const Definitions& definitions,
                   std::span<const unsigned> tags) {
  Picture picture;
  for (const Atom& atom : heap.heap().atoms) {
    Picture::Box box{heap.text(atom, definitions, tags.empty() ? 0 : tags[picture.boxes.size()]),
                     atom.is_cell()};
    if (atom.is_cell()) box.record = program.at(atom.record()).name;
    const std::optional<std::size_t> root = root_argument(atom, definitions);
    for (std::size_t position = 0; position < atom.args.size(); ++position) {
      if (position == root) {
        box.root = heap.text(atom.args[position]);
        continue;
      }
      box.slots.emplace_back(atom.is_cell() ? slot_name(program, atom.record(), position - 1)
                                            : definitions[index(atom.predicate())].parameters[position].name,
                             heap.text(atom.args[position]));
    }
    picture.boxes.push_back(std::move(box));
  }
  for (const auto& [left, right] : heap.heap().equalities)
    picture.equalities.emplace_back(heap.text(left), heap.text(right));
  return picture;
}

}  // namespace wp::render
