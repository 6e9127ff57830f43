#include "support/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <random>
#include <system_error>
#include <thread>

#include "support/signals.hpp"
#include "support/source.hpp"

namespace wp {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

constexpr int kMostLinks = 40;
constexpr std::chrono::milliseconds kRetryPeriod{5};
// Even past the deadline, a reader that is there gets this long to take each piece.
constexpr std::chrono::milliseconds kLeastWait{250};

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

// One wait for the reader of a pipe.
class Wait {
 public:
  explicit Wait(WriteDeadline deadline) : deadline_(deadline) {}
  void check() const {
    if (deadline_ && Budget::Clock::now() >= std::max(*deadline_, start_ + kLeastWait))
      throw Exhausted(Resource::time);
  }

 private:
  WriteDeadline deadline_;
  Budget::Clock::time_point start_ = Budget::Clock::now();
};

std::optional<FileStatus> status_of(const std::string& path) {
  FileStatus status{};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool is_open_as(int descriptor, const FileStatus& file) {
  FileStatus own{};
  return ::fstat(descriptor, &own) == 0 && own.st_dev == file.st_dev && own.st_ino == file.st_ino;
}

fs::path folder_of(const fs::path& path) { return path.parent_path() / "."; }

bool names_descriptor(const fs::path& path) {
  std::error_code absent;
  return fs::is_symlink(path, absent) && fs::equivalent(folder_of(path), "/proc/self/fd", absent);
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet, and stops at /dev/fd/N.
fs::path behind_links(const std::string& path) {
  fs::path target = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link || names_descriptor(target)) return target;
    target = target.parent_path() / next;
  }
  throw file_error(path, "write", ELOOP);
}

// Replacing the file behind a descriptor would hide the text from whoever holds it open.
std::optional<int> own_descriptor(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  const std::optional<FileStatus> status = status_of(path);
  if (!status) return std::nullopt;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(stream, *status)) return stream;
  }
  const fs::path target = behind_links(path);
  return names_descriptor(target) ? std::optional(std::stoi(target.filename())) : std::nullopt;
}

// A blocking open would wait for the reader of a FIFO with no regard for the deadline.
int open_in_place(const std::string& path, bool is_fifo, WriteDeadline deadline) {
  for (const Wait wait(deadline);; wait.check()) {
    const int file = ::open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0 || errno != ENXIO || !is_fifo) return file;
    std::this_thread::sleep_for(kRetryPeriod);
  }
}

// A run that was killed may have left its draft behind, so the name is new each time.
std::string draft_name() {
  std::random_device random;
  return ".while_prove." + std::to_string(std::uniform_int_distribution<std::uint64_t>()(random)) + ".tmp";
}

void replace_file(const std::string& path, std::string_view text, const std::optional<FileStatus>& old) {
  const fs::path target = behind_links(path);
  const fs::path draft = target.parent_path() / draft_name();
  const SignalsBlocked blocked;
  const int file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file < 0) throw file_error(path, "write");
  if (old) ::fchmod(file, old->st_mode & ACCESSPERMS);
  const bool written = write_descriptor(file, text);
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
  if (const std::optional<int> own = own_descriptor(path)) {
    if ((::fcntl(*own, F_GETFL) & O_ACCMODE) == O_RDONLY) throw file_error(path, "write", EBADF);
    return;
  }
  const std::optional<FileStatus> old = status_of(path);
  if (!old && (errno != ENOENT || path.empty())) throw file_error(path, "write");
  if (old && S_ISDIR(old->st_mode)) throw file_error(path, "write", EISDIR);
  if (old && ::access(path.c_str(), W_OK) != 0) throw file_error(path, "write");
  if (old && !S_ISREG(old->st_mode)) return;
  if (::access(folder_of(behind_links(path)).c_str(), W_OK | X_OK) != 0) throw file_error(path, "write");
}

bool write_descriptor(int file, std::string_view text, WriteDeadline deadline) {
  while (!text.empty()) {
    pollfd room{file, POLLOUT, 0};
    for (const Wait wait(deadline); ::poll(&room, 1, static_cast<int>(kRetryPeriod.count())) == 0;)
      wait.check();
    // A pipe that has any room takes this much without blocking.
    const ssize_t written =
        ::write(file, text.data(), std::min<std::size_t>(text.size(), deadline ? PIPE_BUF : SIZE_MAX));
    if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

void write_file(const std::string& path, std::string_view text, WriteDeadline deadline) {
  if (const std::optional<int> own = own_descriptor(path)) {
    if (!write_descriptor(*own, text, deadline)) throw file_error(path == "-" ? "<stdout>" : path, "write");
    return;
  }
  require_writable(path);
  const std::optional<FileStatus> old = status_of(path);
  if (!old || S_ISREG(old->st_mode)) return replace_file(path, text, old);
  const Descriptor file(open_in_place(path, S_ISFIFO(old->st_mode), deadline));
  if (file.number() < 0 || !write_descriptor(file.number(), text, deadline)) throw file_error(path, "write");
}

bool is_standard_output(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return path == "-" || (status && !S_ISCHR(status->st_mode) && is_open_as(STDOUT_FILENO, *status));
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code absent;
  if (status_of(first) || status_of(second))
    return fs::is_regular_file(first, absent) && fs::equivalent(first, second, absent);
  const fs::path left = behind_links(first);
  const fs::path right = behind_links(second);
  return left.filename() == right.filename() && fs::equivalent(folder_of(left), folder_of(right), absent);
}

}  // namespace wp
