// Lists the loops and the specifications of a file, and verifies each specification.
#include <iostream>
#include <while_prove/verify.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: verify_each FILE\n";
    return 3;
  }
  try {
    const while_prove::Program program(while_prove::read_source(argv[1]));
    walk(program.syntax_tree(), [](const while_prove::Node& node) {
      if (node.kind == while_prove::Kind::loop)
        std::cout << "a loop on line " << node.range.begin.line << '\n';
    });

    bool all_proved = true;
    for (const while_prove::Specification& specification : program.specifications()) {
      const while_prove::Verdict verdict = verify(program, specification);
      if (specification.procedure) std::cout << *specification.procedure << ": ";
      std::cout << specification.name.value_or("the specification") << ": " << to_string(verdict.outcome())
                << '\n';
      if (const auto finding = verdict.finding()) std::cout << "  " << finding->message.text << '\n';
      all_proved = all_proved && verdict.outcome() == while_prove::Outcome::proved;
    }
    return all_proved ? 0 : 1;
  } catch (const while_prove::InputError& error) {
    std::cerr << error.what();
    return 3;
  }
}
