#include "render/escape.hpp"
#include "render/render.hpp"

namespace wp::render {

std::string html(std::span<const Result> results) {
  std::string words;
  for (const Result& result : results) words += text(result, {.proof = true, .explain = true});
  return "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>while_prove</title>\n<pre>" + xml_escaped(words) +
         "</pre>\n";
}

}  // namespace wp::render
