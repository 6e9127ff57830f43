#include "cli/command_line.hpp"
#include "cli/while_prove/inspect.hpp"
#include "cli/while_prove/many.hpp"
#include "cli/while_prove/prove.hpp"

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_prove", "Proves that a C program or a while-program is memory safe, and that it terminates.",
      "Exit status: 0 proved; 1 not proved (unsafe, diverges or unknown); 2 out of time or memory;\n"
      "3 a mistake in the input; 4 an internal error.");
  wp::cli::ProveOptions options;
  command.flag("-T,--termination", options.termination, "Also prove termination");

  command.heading("Output");
  command.flag("-p,--proof", options.proof, "Print the proof tree");
  command.document_flag("--dot", options.dot, "Print the proof, or the run that refutes, for Graphviz");
  command.flag("--explain", options.explain, "Say what holds in each loop and procedure, and why it ends");
  command.flag("--outline", options.outline, "Print the program with an assertion between its commands");
  command.flag("-s,--statistics", options.statistics, "Print the run time and the size of the proof");
  command.flag("-d,--trace", options.trace, "Trace the search, on standard error");
  command.output("-l,--latex", options.latex,
                 "Write the proof as a LaTeX document; with --outline, as slides");
  command.output("--html", options.html, "Write a page on which to explore the proof or the run");
  command.output("--sarif", options.sarif, "Write the findings as SARIF 2.1.0");
  command.flag("--no-passes", options.no_passes, "Leave what is proved out of the SARIF file");
  command.output("--certificate", options.certificate, "Write the proof or the witness for while_check");
  command.exclude("--dot", "--json");

  command.heading("C files");
  command.accept_c({"--harness", "--emit-wl"});
  command.accept_property();
  command.output("--harness", options.harness, "Write a C file that supplies the inputs of a counterexample");

  command.heading("In place of proving");
  bool translation = false;
  bool names = false;
  bool tree = false;
  bool core = false;
  command.document_flag("--list-specs", names, "Print the names of the specifications, one a line");
  command.document_flag("--ast", tree, "Print the syntax tree as JSON");
  command.document_flag("--core", core, "Print the program and formulas, as certificates refer to them");
  command.document_flag("--emit-wl", translation, "Print the translation of C files");
  for (const char* other : {"--list-specs", "--ast", "--core", "--json"}) command.exclude("--emit-wl", other);
  command.exclude("--ast", "--list-specs");
  command.exclude("--core", "--list-specs");
  command.exclude("--core", "--ast");

  command.heading("Accepted so that scripts for Cyclist run, with no effect");
  command.ignored("-m", "N", "The search has no starting depth");
  command.ignored("-M", "N", "The search has no greatest depth; -t bounds it");
  command.ignored("-L", "N", "The search has no fixed depth");
  command.ignored("--id", "[NAME]", "The output does not name the run");
  command.ignored("--inf-desc", "METHOD", "There is one check of infinite descent, and it is complete");
  const std::string tunes = "Tunes Cyclist's check of infinite descent";
  command.ignored("--ord", "N", tunes);
  for (const char* name :
       {"--no-fast-fail", "--no-minimality", "--idempotent-loop-check", "--unminimized-proofs"})
    command.ignored(name, "", tunes);
  const std::string shows = "Shows the work of that check";
  for (const char* name : {"--rel-stats", "--print-paut", "--print-taut", "--dump-graphs"})
    command.ignored(name, "", shows);
  command.ignored("--graph-dir", "DIR", shows);
  command.ignored("-R", "FORMAT", shows);

  command.accept_many({"-T", "-d"}, {"-p", "--explain", "--outline", "-s"},
                      [&](const auto& common, auto paths) { return prove_many(common, options, paths); });
  return command.run(argc, argv, [&](wp::cli::Session& session) {
    if (session.options().property_file) options.termination = session.options().c.termination;
    if (translation) return print_translation(session);
    if (names) return list_specifications(session);
    if (tree) return print_tree(session);
    return core ? print_core(session, options.property()) : prove(session, options);
  });
}
