#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace dicegame {

/// Its name has the brackets and spaces that a pattern or a shell would trip over.
struct scratch_folder {
  scratch_folder() {
    std::string name = testing::TempDir() + "dicegame [test] XXXXXX";
    path = ::mkdtemp(name.data());
  }
  scratch_folder(const scratch_folder&) = delete;
  ~scratch_folder() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const std::string& name, const std::string& content = "") const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream{path / name} << content;
    return path / name;
  }

  std::filesystem::path operator/(const char* name) const { return path / name; }

  std::filesystem::path path;
};

} // namespace dicegame
