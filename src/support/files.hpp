// support/files.hpp: whole files in and out. The path "-" means standard input or standard output.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/budget.hpp"

namespace wp {

inline constexpr std::size_t kLargestSourceMib = 16;

// What messages call an input: its path, or "<stdin>".
std::string input_name(const std::string& path);

// Throws InputError if the file cannot be read or is larger than the limit, which it sees before reading.
std::string read_file(const std::string& path, std::size_t limit_mib = kLargestSourceMib);

// When to stop waiting for the reader of a pipe.
using WriteDeadline = std::optional<Budget::Clock::time_point>;

// Replaces a file as a whole or not at all, and throws InputError if it cannot. A symbolic link is followed
// and kept. A device, a pipe or one of the process's own descriptors, such as /dev/fd/3, is written in place,
// which throws Exhausted if it still blocks at the deadline.
//
// Signals wait until the file is in place, provided that the process's other threads block them.
void write_file(const std::string& path, std::string_view text, WriteDeadline deadline = {});

// The same for an open descriptor. False, with errno set, if it cannot.
bool write_descriptor(int file, std::string_view text, WriteDeadline deadline = {});

// Throws what write_file would for a missing or read-only folder, so that a long run need not come first.
void require_writable(const std::string& path);

// Whether a program that reads our standard output would get what is written to this path.
bool is_standard_output(const std::string& path);

// Whether both paths lead to one regular file, or would once it is written.
bool is_same_file(const std::string& first, const std::string& second);

}  // namespace wp
