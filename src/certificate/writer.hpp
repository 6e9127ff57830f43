// certificate/writer.hpp: proofs and witnesses as versioned JSON. docs/certificates.md gives the format.
#pragma once

#include <span>
#include <string>

#include "interpret/witness.hpp"
#include "kernel/proof.hpp"
#include "program/task.hpp"

namespace wp::certificate {

// What a certificate says about one specification.
std::string entry(const Task& task, const kernel::Proof& proof);
std::string entry(const Task& task, const interpret::Witness& witness);

// The text of a certificate.
std::string document(std::span<const std::string> entries);
// A test of while_explore is a certificate of one witness that finishes or faults, which version 1 can hold
// unless there are records.
std::string test_document(const Task& task, const interpret::Witness& witness);

// The tasks as certificates refer to them: numbered points, core commands and normalised formulas.
std::string core_document(std::span<const Task> tasks);

}  // namespace wp::certificate
