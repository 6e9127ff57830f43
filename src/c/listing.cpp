#include "c/listing.hpp"

#include <utility>

namespace wp::c {
namespace {

constexpr char kMarkNumber = '\1';
constexpr char kMarkBegin = '\2';
constexpr char kMarkEnd = '\3';

}  // namespace

Condition Condition::negated() const {
  return {text == "true" ? "false" : text == "false" ? "true" : "!(" + text + ")", if_false, if_true};
}

std::string Listing::marked(Mark mark, const std::string& text) {
  marks_.push_back(std::move(mark));
  return kMarkNumber + std::to_string(marks_.size() - 1) + kMarkBegin + text + kMarkEnd;
}

Listing::Entries Listing::captured(const Part& write) {
  Entries earlier = std::exchange(entries_, {});
  write();
  return std::exchange(entries_, std::move(earlier));
}

void Listing::append(const Entries& entries) {
  entries_.insert(entries_.end(), entries.begin(), entries.end());
}

void Listing::place(const std::vector<std::string>& labels, Span span) {
  for (const std::string& label : labels) quiet(span, "label " + label);
}

void Listing::open_if(const Condition& condition, Span span) {
  line(marked({span, Mark::Role::bookkeeping}, "if " + condition.text + " then"));
  place(condition.if_true, span);
}

void Listing::choose(const Condition& condition, Span span, const Part& then, const Part& otherwise) {
  if (condition.is(true)) return then();
  if (condition.is(false)) return otherwise ? otherwise() : void();
  open_if(condition, span);
  then();
  if (otherwise || !condition.if_false.empty()) line(marked({span}, "else"));
  place(condition.if_false, span);
  if (otherwise) otherwise();
  line("fi;");
}

void Listing::jump_if(const Condition& condition, Span span, const std::string& command) {
  choose({condition.text, condition.if_true}, span, [&] { quiet(span, command); });
  place(condition.if_false, span);
}

void Listing::choose_among(const std::vector<std::string>& tests, Span span,
                           const std::function<void(std::size_t)>& part, const Part& otherwise) {
  if (tests.empty()) return otherwise();
  for (std::size_t at = 0; at < tests.size(); ++at) {
    line(marked({span, Mark::Role::bookkeeping}, (at == 0 ? "if " : "elif ") + tests[at] + " then"));
    part(at);
  }
  line(marked({span}, "else"));
  otherwise();
  line("fi;");
}

std::string Listing::temporary(bool is_integer) {
  return (is_integer ? "_n" : "_p") + std::to_string(++temporaries_.at(is_integer ? 1 : 0));
}

void Listing::clear_pointer_temporaries(Span span) {
  for (std::size_t number = 1; number <= temporaries_[0]; ++number)
    quiet(span, "_p" + std::to_string(number) + " := nil");
}

Listing::Text Listing::finish(Span whole) && {
  Text result{.pieces = {{0, UINT32_MAX, 0, {whole, Mark::Role::bookkeeping}}}, .rows = std::move(rows_)};
  std::string& text = result.text;
  const auto size = [&] { return static_cast<std::uint32_t>(text.size()); };
  std::vector<std::size_t> open_lines;
  for (const Entry& entry : entries_) {
    const std::size_t start = entry.text.starts_with(kMarkNumber) ? entry.text.find(kMarkBegin) + 1 : 0;
    const std::string_view words = std::string_view(entry.text).substr(start);
    const bool closes = words == "fi;" || words == "od;" || words == "}";
    const bool goes_on = words.starts_with("elif ") || words == std::string("else") + kMarkEnd;
    if (closes) {
      result.lines[open_lines.back()].closing_row = entry.row;
      open_lines.pop_back();
    }
    text.append(2 * (open_lines.size() - (goes_on ? 1 : 0)), ' ');
    if (words.starts_with("if ") || words.starts_with("while ") || words == "{")
      open_lines.push_back(result.lines.size());
    result.lines.push_back({size(), entry.row});
    std::size_t piece = 0;
    for (std::size_t at = 0; at < entry.text.size(); ++at) {
      if (entry.text[at] == kMarkNumber) {
        const std::size_t end = entry.text.find(kMarkBegin, at);
        result.pieces.push_back(
            {size(), 0, piece, marks_[std::stoul(entry.text.substr(at + 1, end - at - 1))]});
        piece = result.pieces.size() - 1;
        at = end;
      } else if (entry.text[at] == kMarkEnd) {
        result.pieces[piece].end = size();
        piece = result.pieces[piece].parent;
      } else {
        text += entry.text[at];
      }
    }
    text += '\n';
  }
  return result;
}

}  // namespace wp::c
