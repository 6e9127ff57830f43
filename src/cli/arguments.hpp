// cli/arguments.hpp: sorts the words of a command line into options and operands, before CLI11 reads them.
//
// CLI11 takes whatever follows an option for its value, so `--html -T` would swallow the -T.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wp::cli {

enum class Takes : std::uint8_t { nothing, value, optional_value, flags };

struct Operand {
  std::string text;
  bool may_be_value = false;  // It follows an option whose value is optional.
};

struct Arguments {
  std::vector<std::string> options;  // With their values, in order.
  std::vector<Operand> operands;
};

// `takes` is given a name such as "-t" or "--html", and has no answer if there is no such option. Throws
// UsageError if the value of an option is left out.
Arguments sort_arguments(std::span<const std::string> words,
                         const std::function<std::optional<Takes>(const std::string&)>& takes);

}  // namespace wp::cli
