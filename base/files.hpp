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

/// What errno says, in words.
std::string last_system_error();

/// `-` is standard input. Throws bad_input.
descriptor open_for_reading(const std::filesystem::path& file);
std::string read_file(const std::filesystem::path& file, std::size_t most_bytes);

/// False, with errno set, if not all of it could be written.
bool write_all(int to, std::string_view bytes);

/// Throws bad_input now if replace_file could not write there later. Changes nothing.
void require_writable(const std::filesystem::path& file);

/// A reader finds the old content or the new, even after a crash. Throws run_failure, and then keeps the old.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// True also if neither exists yet.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

} // namespace dicegame
