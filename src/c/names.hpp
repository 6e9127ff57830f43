// c/names.hpp: names in our language for things of the C program.
#pragma once

#include <map>
#include <set>
#include <string>

namespace wp::c {

// One name space. A name is as near to what C calls the thing as the language and the others allow.
class Names {
 public:
  std::string add(const std::string& shown);  // A new one each time.
  // The first for which `is_free` holds, among those that stand for `shown` or for nothing yet.
  template <typename Test>
  std::string find(const std::string& shown, const Test& is_free) {
    const std::string stem = spelled(shown);
    for (std::size_t serial = 1;; ++serial) {
      std::string name = serial == 1 ? stem : stem + "_" + std::to_string(serial);
      if (is_free(name) && shown_.try_emplace(name, shown).first->second == shown) return name;
    }
  }
  const std::map<std::string, std::string>& shown() const { return shown_; }

 private:
  static std::string spelled(const std::string& shown);
  std::map<std::string, std::string> shown_;
};

bool is_temporary(const std::string& name);  // No name from Names looks like one.

}  // namespace wp::c
