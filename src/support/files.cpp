#include "support/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include "support/signals.hpp"
#include "support/source.hpp"

namespace wp {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

constexpr int kMostLinks = 40;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  int number() const { return number_; }

 private:
  int number_;
};

InputError file_error(const std::string& name, const std::string& action, int code = errno) {
  return {name, "cannot " + action + " the file: " + std::generic_category().message(code)};
}

bool write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(file, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::optional<FileStatus> status_of(const std::string& path) {
  FileStatus status{};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

// Replacing the file behind /dev/stdout would lose what the process prints there.
std::optional<int> own_stream(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  const std::optional<FileStatus> target = status_of(path);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    FileStatus own{};
    if (target && ::fstat(stream, &own) == 0 && own.st_dev == target->st_dev &&
        own.st_ino == target->st_ino) {
      return stream;
    }
  }
  return std::nullopt;
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path behind_links(const std::string& path) {
  fs::path target = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  throw file_error(path, "write", ELOOP);
}

void replace_file(const std::string& path, std::string_view text, const std::optional<FileStatus>& old) {
  const fs::path target = behind_links(path);
  const fs::path draft = target.parent_path() / (".while_prove." + std::to_string(::gettid()) + ".tmp");
  const SignalsBlocked blocked;
  const int file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file < 0) throw file_error(path, "write");
  if (old) ::fchmod(file, old->st_mode & ACCESSPERMS);
  const bool written = write_all(file, text);
  if (::close(file) == 0 && written && ::rename(draft.c_str(), target.c_str()) == 0) return;
  const int code = errno;
  ::unlink(draft.c_str());
  throw file_error(path, "write", code);
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string read_file(const std::string& path, std::size_t limit_mib) {
  const std::string name = input_name(path);
  const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  FileStatus status{};
  if (file.number() < 0 || ::fstat(file.number(), &status) != 0) throw file_error(name, "read");
  const auto admit = [&](std::size_t size) {
    if (size <= limit_mib << 20U) return;
    throw InputError(name, "the file is larger than the limit of " + std::to_string(limit_mib) + " MiB");
  };
  admit(static_cast<std::size_t>(status.st_size));
  std::string text;
  text.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 8192> chunk{};
  while (const ssize_t size = ::read(file.number(), chunk.data(), chunk.size())) {
    if (size < 0 && errno != EINTR) throw file_error(name, "read");
    if (size > 0) text.append(chunk.data(), static_cast<std::size_t>(size));
    admit(text.size());  // A pipe does not tell its size beforehand.
  }
  return text;
}

void require_writable(const std::string& path) {
  if (own_stream(path)) return;
  const std::optional<FileStatus> old = status_of(path);
  if (!old && (errno != ENOENT || path.empty())) throw file_error(path, "write");
  if (old && S_ISDIR(old->st_mode)) throw file_error(path, "write", EISDIR);
  if (old && ::access(path.c_str(), W_OK) != 0) throw file_error(path, "write");
  if (old && !S_ISREG(old->st_mode)) return;
  const fs::path folder = behind_links(path).parent_path() / ".";
  if (::access(folder.c_str(), W_OK | X_OK) != 0) throw file_error(path, "write");
}

void write_file(const std::string& path, std::string_view text) {
  if (const std::optional<int> stream = own_stream(path)) {
    if (!write_all(*stream, text)) throw file_error(path == "-" ? "<stdout>" : path, "write");
    return;
  }
  require_writable(path);
  const std::optional<FileStatus> old = status_of(path);
  if (!old || S_ISREG(old->st_mode)) return replace_file(path, text, old);
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file.number() < 0 || !write_all(file.number(), text)) throw file_error(path, "write");
}

}  // namespace wp
