// render/render.hpp: every output of while_prove, one function each. All return whole texts, newline
// included.
//
// A proof is drawn only from a Theorem, and a run only from a replayed witness. What the user wrote stays
// text in every format.
#pragma once

#include <span>
#include <string>

#include "program/task.hpp"
#include "verify/verdict.hpp"

namespace wp::render {

// One specification and its answer. Both must outlive it.
struct Result {
  const Task& task;
  const verify::Verdict& verdict;
};

struct Options {
  bool proof = false;       // -p
  bool explain = false;     // --explain
  bool statistics = false;  // -s
  bool colour = false;      // Standard output is a terminal, and NO_COLOR is not set.
  bool outline = false;     // --outline
  std::size_t width = 0;    // Of the terminal, at which long lines wrap. 0 if there is none.
};

int exit_status(const verify::Verdict& verdict);  // 0, 1 or 2.

// For standard output: the verdict, and whatever the options add.
std::string text(const Result& result, const Options& options = {});
// For standard error, in every mode. Usually empty.
std::string warnings(const Result& result);

// -p --dot, in place of text(): the proof, the partial proof, or the heaps of the run. It is a graph whatever
// the verdict, and opens with the verdict and what the options add, as comments.
std::string dot(const Result& result, const Options& options = {});

// These describe all the specifications of one file, so `results` is not empty.
std::string latex(std::span<const Result> results);
std::string slides(std::span<const Result> results);  // -l with --outline.
std::string html(std::span<const Result> results);
std::string sarif(std::span<const Result> results, bool passes = true);  // A pass is a proved specification.
std::string json(std::span<const Result> results, const Options& options = {});  // In place of text().

// --sarif after bad input. For --json, see render/json/envelope.hpp.
std::string sarif(const InputError& error);

}  // namespace wp::render
