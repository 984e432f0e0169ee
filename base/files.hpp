// Whole files in and out, with errors that a user can act on.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace dicegame {

/// Owns a file descriptor.
class descriptor {
public:
  descriptor() = default;
  explicit descriptor(int number) : number_(number) {}
  descriptor(descriptor&& other) noexcept : number_(other.release()) {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~descriptor() { close(); }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }
  void close();

private:
  int number_ = -1;
};

/// A new folder in TMPDIR, which goes with all that is in it. Throws bad_input.
struct temporary_folder {
  temporary_folder();
  ~temporary_folder();
  temporary_folder(const temporary_folder&) = delete;

  /// For a process that ends without waiting for its threads.
  static void remove_those_left();

  std::filesystem::path path;
};

/// A folder counts as inside itself. It goes by the names alone, which should have no `..` in them.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// What errno says, in words.
std::string last_system_error();

/// `-` is standard input. Throws bad_input.
descriptor open_for_reading(const std::filesystem::path& file);
std::string read_file(const std::filesystem::path& file, std::size_t most_bytes);

/// False, with errno set, if not all of it could be written.
bool write_all(int to, std::string_view bytes);
bool is_open_for_writing(int number);

/// Lives around a call that blocks for as long as no one reads our output.
struct waiting_for_reader {
  waiting_for_reader();
  ~waiting_for_reader();
  waiting_for_reader(const waiting_for_reader&) = delete;
  waiting_for_reader& operator=(const waiting_for_reader&) = delete;

  /// Whether one has lived since the last call, while none has ended. Safe in a signal handler.
  static bool is_stuck();
  /// Whether one lives now.
  static bool is_anyone();
};

} // namespace dicegame
