// program/print.hpp: core commands as text.
#pragma once

#include <string>

#include "program/program.hpp"

namespace wp {

std::string to_string(const command::Condition& condition, const Program& program);
std::string slot_name(const Program& program, std::size_t slot);  // "#3" if no field names it.
// The command alone: "x := x.next", "while x!=nil", "if *".
std::string to_string(const Command& command, const Program& program);
// What is left to run, as a sequent shows it: "0: while x!=nil do 1: ... od", "1: x := x.next; 0: ...",
// and nothing at the end of the program.
std::string continuation(PointId point, const Program& program);

}  // namespace wp
