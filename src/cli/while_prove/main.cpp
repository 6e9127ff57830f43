#include "cli/command_line.hpp"
#include "cli/while_prove/inspect.hpp"
#include "cli/while_prove/prove.hpp"

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_prove", "Proves that a while-program on the heap is memory safe, and that it terminates.",
      "Exit status: 0 proved; 1 not proved (unsafe, diverges or unknown); 2 out of time or memory;\n"
      "3 a mistake in the input; 4 an internal error.");
  wp::cli::ProveOptions options;
  command.flag("-T,--termination", options.termination, "Also prove termination");

  command.heading("Output");
  command.flag("-p,--proof", options.proof, "Print the proof tree");
  command.flag("--dot", options.dot, "Print the proof, or the run that refutes, for Graphviz");
  command.flag("--explain", options.explain, "Say what holds in each loop, and why it ends");
  command.flag("-s,--statistics", options.statistics, "Print the run time and the size of the proof");
  command.flag("-d,--trace", options.trace, "Trace the search, on standard error");
  command.text("-l,--latex", options.latex, "FILE", "Write the proof as a LaTeX document");
  command.text("--html", options.html, "FILE", "Write a page on which to explore the proof or the run");
  command.text("--sarif", options.sarif, "FILE", "Write the findings as SARIF 2.1.0");
  command.text("--certificate", options.certificate, "FILE",
               "Write the proof or the witness for while_check");
  command.exclude("--dot", "--json");

  command.heading("In place of proving");
  bool names = false;
  bool tree = false;
  bool core = false;
  command.flag("--list-specs", names, "Print the names of the specifications, one a line");
  command.flag("--ast", tree, "Print the syntax tree as JSON");
  command.flag("--core", core, "Print the program and formulas, as certificates refer to them");
  command.exclude("--ast", "--list-specs");
  command.exclude("--core", "--list-specs");
  command.exclude("--core", "--ast");

  command.heading("Accepted so that scripts for Cyclist run");
  std::optional<std::string> unused;
  bool unused_flag = false;
  command.text("-m", unused, "N", "No effect: the search has no starting depth");
  command.text("-M", unused, "N", "No effect: the search has no greatest depth; -t bounds it");
  command.text("-L", unused, "N", "No effect: the search has no fixed depth");
  command.flag("--id", unused_flag, "No effect: the same input always gives the same proof");
  command.text("--inf-desc", unused, "METHOD",
               "No effect: there is one check of infinite descent, and it is complete");

  return command.run(argc, argv, [&](wp::cli::Session& session) {
    if (names) return list_specifications(session);
    if (tree) return print_tree(session);
    return core ? print_core(session, options.property()) : prove(session, options);
  });
}
