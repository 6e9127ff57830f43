// symbolic/trail.hpp: a list of events whose copies share their common past.
#pragma once

#include <memory>
#include <vector>

namespace wp::symbolic {

template <typename Event>
class Trail {
 public:
  Trail() = default;
  Trail(const Trail&) = default;
  Trail(Trail&&) noexcept = default;
  Trail& operator=(Trail other) noexcept {
    last_.swap(other.last_);
    return *this;
  }
  ~Trail() {  // One link at a time, or a long run would overflow the stack.
    while (last_.use_count() == 1) last_ = std::shared_ptr<const Link>(last_->previous);
  }

  void add(Event event) { last_ = std::make_shared<const Link>(Link{std::move(event), last_}); }
  const Event* latest() const { return last_ ? &last_->event : nullptr; }
  void drop_latest() { last_ = std::shared_ptr<const Link>(last_->previous); }
  std::vector<const Event*> events() const {  // Oldest first.
    std::vector<const Event*> all;
    for (const Link* link = last_.get(); link != nullptr; link = link->previous.get())
      all.push_back(&link->event);
    return {all.rbegin(), all.rend()};
  }

 private:
  struct Link {
    Event event;
    std::shared_ptr<const Link> previous;
  };
  std::shared_ptr<const Link> last_;
};

}  // namespace wp::symbolic
