// synth/choices.hpp: how a candidate's run on an example settles each `*` and `new()`.
//
// It gives the example's answers, each kind in its order, as far as they suit the run, and then plain ones.
// Whatever it answers, the run is one that the language allows.
#pragma once

#include <map>
#include <memory>

#include "symbolic/path.hpp"
#include "synth/example.hpp"

namespace wp::synth {

class ExampleChoices {
 public:
  // The path stands in the state `initial`, and gains a pointer for each other address that is chosen later.
  // The example must outlive this.
  ExampleChoices(const Example& example, const interpret::State& initial, symbolic::Path& path);

  bool branch();
  symbolic::Term value(Sort sort);
  symbolic::Term allocate(const Program& program, RecordId record, symbolic::Memory& memory);

 private:
  template <typename Kind>
  const Kind* next(std::size_t& position) const;
  symbolic::Term term_for(const interpret::Value* recorded, Sort sort) const;

  const Example* example_;
  std::shared_ptr<const std::map<interpret::Address, symbolic::Pointer>> pointers_;
  std::size_t branches_ = 0, values_ = 0, allocations_ = 0;  // Positions in the example's choices.
};

}  // namespace wp::synth
