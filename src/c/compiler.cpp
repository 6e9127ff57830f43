#include "c/compiler.hpp"

#include <dlfcn.h>

#include <filesystem>

namespace wp::c {

void compile(Unit& unit, const std::vector<std::string>& flags) {
  const std::filesystem::path path =
      (std::filesystem::read_symlink("/proc/self/exe").parent_path() / WP_CLANG_PLUGIN).lexically_normal();
  void* plugin = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = plugin != nullptr ? ::dlsym(plugin, kReadFunction) : nullptr;
  if (entry == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread loads anything.
    throw InputError(unit.files.front().name,
                     std::string("this build cannot read C; install Clang 19's library and run 'make' (") +
                         ::dlerror() + ")");
  }
  reinterpret_cast<ReadFunction*>(entry)(unit, flags);
}

}  // namespace wp::c
