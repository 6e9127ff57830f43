#include "render/text/outline_text.hpp"

#include "render/formula/layout.hpp"
#include "render/text/tree_text.hpp"

namespace wp::render {
namespace {

std::string annotation_text(const OutlineLine& line, const std::string& margin, std::size_t width) {
  const std::string opening =
      line.kind == OutlineLine::Kind::assertion ? "{ " : "{ " + kind_name(line.kind) + ": ";
  const std::string disjunction = padded("", std::max<std::size_t>(opening.size(), 5) - 3) + "\\/ ";
  const std::string hanging = "\n" + margin + padded("", disjunction.size() + 2);
  const std::size_t room = room_left(width, hanging.size() + 1);
  Words cases;
  for (const Tokens& tokens : line.parts()) cases.push_back(join(texts_of(wrapped(tokens, room)), hanging));
  return opening + join(cases, "\n" + margin + disjunction) + " }";
}

}  // namespace

std::string outline_text(const Outline& outline, const Palette& palette, std::size_t width) {
  std::string text;
  for (const OutlineLine& line : outline.lines) {
    const std::string margin = indentation(line.depth, width);
    text += (line.kind == OutlineLine::Kind::header && !text.empty() ? "\n" : "") + margin;
    if (line.is_code()) {
      text += palette.heading(line.text);
    } else {
      const std::string annotation = annotation_text(line, margin, width);
      text += line.kind == OutlineLine::Kind::assertion ? palette.code(annotation) : palette.link(annotation);
    }
    text += "\n";
  }
  return outline.definitions.empty() ? text : text + "\n" + definitions_text(outline.definitions, palette);
}

}  // namespace wp::render
