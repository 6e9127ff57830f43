#include "support/source.hpp"

#include <algorithm>

#include "support/characters.hpp"
#include "support/ids.hpp"

namespace wp {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kWidestExcerpt = 160;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

}  // namespace

std::string excerpt(Span span, const std::string& hint, const Sources& sources) {
  const std::uint32_t number = sources.position(span).line;
  std::string_view line = sources.line(span.file, number);
  const auto line_start = static_cast<std::size_t>(line.data() - sources.text(span.file).data());
  std::size_t offset = std::min(std::max<std::size_t>(span.begin, line_start) - line_start, line.size());
  if (line.size() > kWidestExcerpt) {
    std::size_t cut = offset > kWidestExcerpt / 2 ? offset - kWidestExcerpt / 2 : 0;
    while (cut > 0 && !starts_character(line[cut])) --cut;
    std::size_t stop = std::min(line.size(), cut + kWidestExcerpt);
    while (stop < line.size() && !starts_character(line[stop])) ++stop;
    line = line.substr(cut, stop - cut);
    offset = std::min(offset - cut, line.size());
  }
  std::string marks;
  for (const char byte : made_visible(line.substr(0, offset))) {
    if (starts_character(byte)) marks += byte == '\t' ? '\t' : ' ';
  }
  const std::size_t width =
      characters(made_visible(line.substr(offset, span.end - std::min(span.begin, span.end))));
  marks += '^' + std::string(width > 1 ? width - 1 : 0, '~');
  const std::string label = std::to_string(number);
  return "  " + label + " | " + made_visible(line) + "\n  " + std::string(label.size(), ' ') + " | " + marks +
         (hint.empty() ? "" : " " + hint) + "\n";
}

FileId Sources::add(std::string name, std::string text) {
  File file{std::move(name), std::move(text), {}};
  file.line_starts.push_back(file.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  for (std::size_t at = 0; at < file.text.size(); ++at) {
    const bool ends_line = file.text[at] == '\n' || (file.text[at] == '\r' && file.text[at + 1] != '\n');
    if (ends_line) file.line_starts.push_back(static_cast<std::uint32_t>(at + 1));
  }
  files_.push_back(std::move(file));
  return id_at<FileId>(files_.size() - 1);
}

const std::string& Sources::name(FileId file) const { return files_.at(index(file)).name; }

const std::string& Sources::text(FileId file) const { return files_.at(index(file)).text; }

std::string_view Sources::text(Span span) const {
  return std::string_view(text(span.file)).substr(span.begin, span.end - span.begin);
}

Position Sources::position(FileId file, std::uint32_t offset) const {
  const File& source = files_.at(index(file));
  const auto after = std::ranges::upper_bound(source.line_starts, offset);
  if (after == source.line_starts.begin()) return {};
  const std::string_view before = std::string_view(source.text).substr(after[-1], offset - after[-1]);
  return {static_cast<std::uint32_t>(after - source.line_starts.begin()),
          static_cast<std::uint32_t>(characters(before) + 1)};
}

std::string_view Sources::line(FileId file, std::uint32_t number) const {
  const File& source = files_.at(index(file));
  const std::string_view rest = std::string_view(source.text).substr(source.line_starts.at(number - 1));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::string Sources::place(Span span) const {
  const Position start = position(span);
  return name(span.file) + ":" + std::to_string(start.line) + ":" + std::to_string(start.column);
}

void Sources::set_origins(FileId generated, std::function<Span(Span)> origin_of) {
  files_.at(index(generated)).origin_of = std::move(origin_of);
}

Span Sources::origin(Span span) const {
  const File& file = files_.at(index(span.file));
  return file.origin_of ? file.origin_of(span) : span;
}

std::string describe(const Diagnostic& diagnostic, const Sources& sources, std::string_view severity) {
  const auto entry = [&](Span span, std::string_view kind, const std::string& message,
                         const std::string& hint) {
    return sources.place(span) + ": " + std::string(kind) + ": " + message + "\n" +
           excerpt(span, hint, sources);
  };
  std::string text = entry(sources.origin(diagnostic.span), severity, diagnostic.message, diagnostic.hint);
  for (const Note& note : diagnostic.notes)
    text += entry(sources.origin(note.span), "note", note.message, "");
  return text;
}

InputError::InputError(const Diagnostic& diagnostic, const Sources& sources)
    : std::runtime_error(describe(diagnostic, sources)) {
  const Span span = sources.origin(diagnostic.span);
  details_ = {sources.name(span.file), diagnostic.message, diagnostic.hint, sources.position(span),
              sources.position(span.file, span.end)};
}

InputError::InputError(std::string file, std::string message)
    : std::runtime_error(file + ": error: " + message + "\n"),
      details_{std::move(file), std::move(message)} {}

}  // namespace wp
