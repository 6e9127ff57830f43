// while_prove/errors.hpp: places in the user's text, and the two exceptions that the library throws.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace while_prove {

// Both count from 1, and a column counts characters. Line 0 means that no place applies.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  bool operator==(const Position&) const = default;
};

struct Range {
  Position begin;
  Position end;  // Exclusive.
  bool operator==(const Range&) const = default;
};

struct Message {
  std::string file;
  Range range;
  std::string text;
};

// A mistake in a program or its definitions. what() is the whole report, as while_prove prints it.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& report, Message message, std::string hint)
      : std::runtime_error(report), message_(std::move(message)), hint_(std::move(hint)) {}

  const Message& message() const { return message_; }
  const std::string& hint() const { return hint_; }  // May be empty.

 private:
  Message message_;
  std::string hint_;
};

// A defect of the library, such as a proof that its kernel rejected.
class InternalError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace while_prove
