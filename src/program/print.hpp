// program/print.hpp: commands as text.
#pragma once

#include <optional>
#include <string>

#include "logic/print.hpp"
#include "program/program.hpp"

namespace wp {

// As the program's own language writes them.
std::string nil_name(const Program& program);
std::string identifier_from(std::string shown);  // Of a name from C: "&a[1].key" gives "a_1_key".

// "p.next". In C it depends on the record, for which the first with that field stands in if it is not known.
std::string access_text(const std::string& base, std::uint32_t field, const Program& program,
                        std::optional<RecordId> record = std::nullopt);

std::string to_string(const command::Condition& condition, const VarNames& names);
std::string slot_name(const Program& program, RecordId record,
                      std::size_t slot);                                    // "#3" if no field names it.
bool is_hidden(const Program& program, RecordId record, std::size_t slot);  // The user has no such field.
std::string unique_name(const Program& program,
                        Var var);  // "x" in the main part, and "append.x" in a procedure.
// The core command alone: "_t1 := x.next", "while x!=nil", "if *".
std::string to_string(const Command& command, const Program& program);

const Line* line_of(PointId point, const Program& program);  // Null at the Exit.
// What is left to run, in the user's commands, as a sequent shows it: "0: while x!=nil do 1: ... od",
// "1: x := x.next; 0: ...", and nothing at the end of the program.
std::string continuation(PointId point, const Program& program);

// The command that gave a temporary the value which it holds at this point. Null if nothing reads that value.
const Command* source_of(Var temporary, PointId point, const Program& program);
// The names of the variables that the command at a point reads. A temporary is called what it holds, such as
// p.next. The program must outlive the result.
VarNames operand_names(PointId point, const Program& program);

}  // namespace wp
