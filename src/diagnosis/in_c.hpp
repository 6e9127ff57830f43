// diagnosis/in_c.hpp: what the fault of a translated program means in C.
#pragma once

#include "interpret/replay.hpp"
#include "program/wording.hpp"

namespace wp::diagnosis {

// The run must end in a fault, and the program must have a wording.
Wording::Fault meaning_in_c(const Task& task, const interpret::Replayed& run);

// In the words of the language that the user wrote.
std::string fault_name(const Task& task, const interpret::Replayed& run);

// Throws InputError if the run is of a C program, and ends where the translation no longer follows C.
void refuse_if_unsupported(const Task& task, const interpret::Replayed& run);

}  // namespace wp::diagnosis
