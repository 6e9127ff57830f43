// A beamer document: the proof outline of each specification, on one slide if it is short.
#include "render/assets.hpp"
#include "render/escape.hpp"
#include "render/formula/layout.hpp"
#include "render/latex/latex_math.hpp"
#include "render/outline/outline.hpp"
#include "render/render.hpp"
#include "render/verdict/summary.hpp"

namespace wp::render {
namespace {

// Widths are in characters. With the most rows, the text is still about as large as beamer's \tiny.
constexpr std::size_t kLoneColumnRows = 22;
constexpr std::size_t kLoneColumnWidth = 110;
constexpr std::size_t kColumnRows = 31;
constexpr std::size_t kColumnWidth = 76;
constexpr std::size_t kDeepestRowIndent = 12;

using Rows = std::vector<std::string>;

std::string slide_row(std::size_t indent, const std::string& colour, const std::string& text) {
  return "\\wprow{" + std::to_string(indent) + "}{" + colour + "}{" + text + "}\n";
}

// The rows of one line of the outline, which stay in one column if they can.
Rows rows_of(const OutlineLine& line, std::size_t width) {
  using Kind = OutlineLine::Kind;
  const std::size_t indent = std::min<std::size_t>(line.depth, kDeepestRowIndent);
  const bool is_code = line.is_code();
  const std::string label = is_code || line.kind == Kind::assertion ? "" : kind_name(line.kind) + ": ";
  const std::string colour = is_code ? "black" : line.kind == Kind::assertion ? "wpassertion" : "wploop";
  const std::vector<Tokens> cases = line.parts();
  Rows rows;
  for (const Tokens& disjunct : cases) {
    const std::vector<Tokens> parts = wrapped(disjunct, width - 2 * indent - label.size());
    for (const Tokens& part : parts) {
      std::string text =
          line.kind == Kind::measure ? latex_escaped(to_string(part)) : "$" + latex_formula(part) + "{}$";
      const bool starts_case = &part == parts.data();
      if (starts_case && !is_code) text.insert(0, rows.empty() ? "$\\{\\,$" + label : "${}\\vee{}$");
      if (!is_code && &disjunct == &cases.back() && &part == &parts.back()) text += "$\\,\\}$";
      rows.push_back(slide_row(indent + (starts_case ? 0 : 2), colour, text));
    }
  }
  return rows;
}

std::vector<Rows> blocks_of(const Outline& outline, std::size_t width) {
  std::vector<Rows> blocks;
  for (const OutlineLine& line : outline.lines) blocks.push_back(rows_of(line, width));
  for (const PrintedDefinition& definition : outline.definitions) {
    Rows& rows = blocks.emplace_back(Rows{slide_row(0, "gray", "where")});
    for (const Tokens& rule : definition.rules) {
      std::size_t indent = 1;
      for (const Tokens& part : wrapped(rule, width))
        rows.push_back(slide_row(std::exchange(indent, 3), "gray", "$" + latex_formula(part) + "{}$"));
    }
  }
  return blocks;
}

std::size_t row_count(const std::vector<Rows>& blocks) {
  std::size_t count = 0;
  for (const Rows& block : blocks) count += block.size();
  return count;
}

std::vector<Rows> cut_into_columns(const std::vector<Rows>& blocks, std::size_t height) {
  std::vector<Rows> columns(1);
  for (const Rows& block : blocks) {
    if (block.size() <= height && columns.back().size() + block.size() > height) columns.emplace_back();
    for (const std::string& row : block) {
      if (columns.back().size() == height) columns.emplace_back();
      columns.back().push_back(row);
    }
  }
  return columns;
}

// Two columns to a slide, as level as the blocks allow.
std::vector<Rows> columns_of(const Outline& outline) {
  if (const auto wide = blocks_of(outline, kLoneColumnWidth); row_count(wide) <= kLoneColumnRows)
    return cut_into_columns(wide, kLoneColumnRows);
  const std::vector<Rows> blocks = blocks_of(outline, kColumnWidth);
  const std::size_t wanted = (cut_into_columns(blocks, kColumnRows).size() + 1) / 2 * 2;
  for (std::size_t height = row_count(blocks) / wanted;; ++height) {
    std::vector<Rows> columns = cut_into_columns(blocks, height);
    if (columns.size() <= wanted) return columns;
  }
}

std::string slide(const std::string& title, const std::string& body) {
  return "\n\\begin{frame}[t]{" + latex_prose(title) + "}\n" + body + "\\end{frame}\n";
}

std::string result_slides(const Result& result) {
  const Task& task = result.task;
  const Summary summary = summary_of(result);
  const std::string title =
      one_line(task.specification.key().value_or(task.sources->name(program_file(task))), kColumnWidth);
  std::string text;
  if (summary.verdict != "proved") {
    const std::string reason = summary.finding
                                   ? summary.label + ": " + by_line_numbers(task, summary.finding->message)
                                   : "A limit was reached";
    text += slide(verdict_words(summary) + ": " + title, latex_prose(reason + "."));
  }
  const std::optional<Explained> explained = evidence_of(result.verdict).explained;
  if (!explained) return text;
  const std::vector<Rows> columns = columns_of(outline_of(task, *explained));
  for (std::size_t at = 0; at < columns.size(); at += 2) {
    std::string body = "\\wpoutline{\\wpcolumn{%\n" + join(columns[at], "") + "}";
    if (at + 1 < columns.size())
      body += "\\quad\\vrule\\quad\\wpcolumn{%\n" + join(columns[at + 1], "") + "}";
    text += slide(title + (at == 0 ? "" : ", continued"), body + "}\n");
  }
  return text;
}

}  // namespace

std::string slides(std::span<const Result> results) {
  std::string document = std::string(assets::slides_preamble()) + "\n\\begin{document}\n";
  for (const Result& result : results) document += result_slides(result);
  return document + "\\end{document}\n";
}

}  // namespace wp::render
