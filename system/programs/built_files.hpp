// A scenario's check cannot know all that a build will write, such as a Java class that two players have.
#pragma once

#include "base/fingerprint.hpp"

#include <map>

namespace dicegame {

/// The programs, classes and libraries that one player's build has written.
class built_files {
public:
  built_files() = default;
  ~built_files();
  built_files(const built_files&) = delete;

  /// Call these two around the build, while no other runs in that folder.
  void look_before(const std::filesystem::path& folder);
  /// Throws run_failure if the build has changed a file that another player's had written.
  void claim_new(const std::filesystem::path& folder);

private:
  std::map<std::filesystem::path, std::filesystem::file_time_type> before_;
};

} // namespace dicegame
