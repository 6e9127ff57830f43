// support/source.hpp: the user's files, places in them, and messages about those places.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace wp {

enum class FileId : std::uint32_t {};

// Byte offsets; end is exclusive.
struct Span {
  FileId file{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool operator==(const Span&) const = default;
};

// Both count from 1. A column counts characters, not bytes.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

class Sources {
 public:
  FileId add(std::string name, std::string text);
  const std::string& name(FileId file) const;
  const std::string& text(FileId file) const;
  std::string_view text(Span span) const;
  Position position(FileId file, std::uint32_t offset) const;
  Position position(Span span) const { return position(span.file, span.begin); }
  std::string_view line(FileId file, std::uint32_t number) const;  // Without its line ending.
  std::string place(Span span) const;                              // file:line:column

  // A file that was generated from others says which of their places each of its own comes from. Messages
  // show that place.
  void set_origins(FileId generated, std::function<Span(Span)> origin_of);
  Span origin(Span span) const;  // The span itself, if its file is the user's.

 private:
  struct File {
    std::string name;
    std::string text;
    std::vector<std::uint32_t> line_starts;
    std::function<Span(Span)> origin_of;
  };
  std::deque<File> files_;  // A deque keeps views of earlier files valid.
};

struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  Span span;
  std::string message;
  std::string hint;
  std::vector<Note> notes;
};

// The line of the span and a caret under it. A very long line is cut down to the part around the caret.
std::string excerpt(Span span, const std::string& hint, const Sources& sources);

// "file:line:column: <severity>: message", the source line, a caret and the hint; then the notes alike.
std::string describe(const Diagnostic& diagnostic, const Sources& sources,
                     std::string_view severity = "error");

// A mistake in the user's input: exit status 3. It outlives the Sources, so it carries its own place.
class InputError : public std::runtime_error {
 public:
  InputError(const Diagnostic& diagnostic, const Sources& sources);
  InputError(std::string file, std::string message);  // About a whole file, such as one that cannot be read.

  struct Details {
    std::string file;
    std::string message;
    std::string hint;
    Position begin{0, 0};  // Line 0 when no place applies.
    Position end{0, 0};
  };
  const Details& details() const { return details_; }

 private:
  Details details_;
};

// A defect of ours, such as a proof that the kernel rejected: exit status 4.
class InternalError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace wp
