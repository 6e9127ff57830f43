// certificate/reader.hpp: reads a certificate into the terms of the user's own task.
//
// Nothing here needs trust: whatever comes out still has to pass certify() or replay().
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "interpret/witness.hpp"
#include "kernel/proof.hpp"
#include "program/task.hpp"
#include "support/budget.hpp"

namespace wp::certificate {

// Why a certificate says nothing about a task: a sentence for users, without its full stop.
struct Misfit {
  std::string reason;
  std::optional<kernel::NodeId> node;
};

using Evidence = std::variant<kernel::Proof, interpret::Witness, Misfit>;

class Certificate {
 public:
  // Throws InputError if the text is cut short, is not a certificate, or is of a later version.
  Certificate(const std::string& name, const std::string& text);
  static Certificate load(const std::string& path);

  // Of each entry, the name of its specification, if that has one.
  const std::vector<std::optional<std::string>>& specifications() const { return specifications_; }
  // The entry for the task's specification.
  Evidence read(const Task& task, Budget& budget) const;

 private:
  struct Document;
  std::shared_ptr<const Document> document_;
  std::vector<std::optional<std::string>> specifications_;
};

}  // namespace wp::certificate
