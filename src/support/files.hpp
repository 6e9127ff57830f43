// support/files.hpp: whole files in and out. The path "-" means standard input or standard output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace wp {

inline constexpr std::size_t kLargestSourceMib = 16;

// What messages call an input: its path, or "<stdin>".
std::string input_name(const std::string& path);

// Throws InputError if the file cannot be read or is larger than the limit, which it sees before reading.
std::string read_file(const std::string& path, std::size_t limit_mib = kLargestSourceMib);

// Replaces a file as a whole or not at all, and throws InputError if it cannot. A symbolic link is followed
// and kept. A device, a pipe or one of the process's own output streams is written in place.
//
// Signals wait until the file is in place, provided that the process's other threads block them.
void write_file(const std::string& path, std::string_view text);

// Throws what write_file would for a missing or read-only folder, so that a long run need not come first.
void require_writable(const std::string& path);

}  // namespace wp
