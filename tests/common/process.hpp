// common/process.hpp: runs an executable as a user would, in a folder of the test's own.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace wp::test {

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// A temporary folder, removed with this object.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "while_prove_test.XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    folder_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(const std::string& name) const { return folder_ / name; }
  // Writes the file and gives its path.
  std::string file(const std::string& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

struct Finished {
  int status = 0;  // As a shell reports it: 128 plus the signal, if one ended the process.
  std::string out, err;
};

// The path of one of our executables.
inline std::string executable(const std::string& name) { return WP_BIN_DIR "/" + name; }

// A running command. No shell reads the arguments; a program with no slash is looked up on the PATH.
class Process {
 public:
  // `error_path` takes the place of the captured standard error, for a test that needs a terminal there.
  explicit Process(std::vector<std::string> command, const std::string& input = "",
                   const std::string& error_path = "") {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    const auto redirect = [&](int stream, const std::string& path, int mode) {
      posix_spawn_file_actions_addopen(&files, stream, path.c_str(), mode | O_NOCTTY, 0);
    };
    redirect(STDIN_FILENO, streams_.file("in", input), O_RDONLY);
    redirect(STDOUT_FILENO, streams_.file("out", ""), O_WRONLY);
    redirect(STDERR_FILENO, error_path.empty() ? streams_.file("err", "") : error_path, O_WRONLY);
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    const int error = posix_spawnp(&id_, arguments.front(), &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::runtime_error("cannot run " + command.front());
  }

  pid_t id() const { return id_; }
  Finished wait() const {
    int status = 0;
    ::waitpid(id_, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(streams_.path("out")),
            contents(streams_.path("err"))};
  }

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

inline bool is_on_path(const std::string& program) {
  return Process({"sh", "-c", R"(command -v "$0")", program}).wait().status == 0;
}

// Runs one of our executables to its end: run("while_prove", {"-T", "-"}, text).
inline Finished run(const std::string& name, std::vector<std::string> arguments,
                    const std::string& input = "") {
  arguments.insert(arguments.begin(), executable(name));
  return Process(std::move(arguments), input).wait();
}

}  // namespace wp::test
