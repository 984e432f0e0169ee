#include "base/output_file.hpp"

#include <dicegame/error.hpp>
#include <gmock/gmock.h>

#include <cstdlib>

namespace dicegame {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class files : public testing::Test {
protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "dicegame-XXXXXX";
    ASSERT_NE(::mkdtemp(name.data()), nullptr);
    folder = name;
    file = folder / "result.json";
  }

  void TearDown() override { fs::remove_all(folder); }

  fs::path folder;
  fs::path file;
};

TEST_F(files, replacing_leaves_only_the_new_content) {
  replace_file(file, "the old content");
  const std::string content(200'000, 'x');
  replace_file(file, content);
  EXPECT_EQ(read_file(file, content.size()), content);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(files, replacing_keeps_a_link) {
  const fs::path link = folder / "link";
  replace_file(file, "old");
  fs::create_symlink(file, link);
  replace_file(link, "new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_file(file, 3), "new");
}

TEST_F(files, replacing_follows_a_link_that_leads_nowhere_yet) {
  const fs::path link = folder / "link";
  fs::create_symlink("result.json", link);
  EXPECT_TRUE(same_file(link, file));
  replace_file(link, "new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_file(file, 3), "new");

  fs::create_symlink("loop", folder / "loop");
  EXPECT_THROW(require_writable(folder / "loop"), bad_input);
}

TEST_F(files, replacing_keeps_the_mode) {
  for (const fs::perms mode : {fs::perms{0600}, fs::perms{0664}}) {
    replace_file(file, "old");
    fs::permissions(file, mode);
    replace_file(file, "new");
    EXPECT_EQ(fs::status(file).permissions(), mode);
  }
}

TEST_F(files, one_that_can_have_no_draft_beside_it_is_written_in_place) {
  const fs::path longest = folder / std::string(255, 'x');
  write_all(open_for_writing(longest).get(), "the old content");
  replace_file(longest, "new");
  EXPECT_EQ(read_file(longest, 99), "new");
}

TEST_F(files, a_failed_read_names_its_cause) {
  EXPECT_THAT([&] { read_file(file, 3); }, ThrowsMessage<bad_input>(HasSubstr("result.json: cannot read")));
  EXPECT_THAT([&] { read_file(folder, 3); }, ThrowsMessage<bad_input>(HasSubstr("is a directory")));
  replace_file(file, "four");
  EXPECT_THAT([&] { read_file(file, 3); }, ThrowsMessage<bad_input>(HasSubstr("larger than the limit")));
}

TEST_F(files, a_bad_path_is_found_before_writing) {
  require_writable(file);
  EXPECT_TRUE(fs::is_empty(folder));
  EXPECT_THROW(require_writable(folder), bad_input);
  EXPECT_THROW(require_writable(folder / "missing" / "file"), bad_input);
  EXPECT_THROW(replace_file(folder / "missing" / "file", ""), run_failure);
}

TEST_F(files, two_paths_can_name_a_file_that_does_not_exist_yet) {
  EXPECT_TRUE(same_file(file, folder / "." / "result.json"));
  EXPECT_FALSE(same_file(file, folder / "other.json"));
}

} // namespace
} // namespace dicegame
