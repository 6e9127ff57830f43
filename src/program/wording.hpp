// program/wording.hpp: how a program that was translated from C reads there.
#pragma once

#include <optional>
#include <string>

#include "program/program.hpp"

namespace wp {

class Wording {
 public:
  struct Fault {
    enum class Standing : std::uint8_t {
      refutes,
      beside_the_claim,  // The claim is about faults of another kind.
      unsupported,       // The run has come to something that the translation does not cover.
    };
    Standing standing = Standing::refutes;
    std::string name, detail;  // If empty, the usual words serve.
    bool frees = false;        // The command is a part of a `free`.
  };

  Wording() = default;
  Wording(const Wording&) = delete;
  Wording& operator=(const Wording&) = delete;
  virtual ~Wording() = default;

  virtual std::string claim(bool with_termination) const = 0;  // Of `main`, as a sentence.
  // Empty if it is hidden.
  virtual const std::string& slot_name(RecordId record, std::size_t slot) const = 0;
  virtual bool is_scalar(RecordId record) const = 0;  // Its cells are no struct or array.
  virtual bool links_to_part(RecordId record, std::size_t slot) const = 0;  // Both cells are one object of C.
  virtual bool is_silent(PointId point) const = 0;  // The command is no step of the user's.
  // What a fault at the point means. `lacking` is the record of the cell, if that lacks the field.
  virtual Fault fault(PointId point, std::optional<RecordId> lacking) const = 0;
};

}  // namespace wp
