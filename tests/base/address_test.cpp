#include "base/address.hpp"

#include <gtest/gtest.h>

namespace dicegame {
namespace {

TEST(address, splits_host_from_port) {
  EXPECT_EQ(parse_address("dice.example:4242"), (address{"dice.example", 4242}));
  EXPECT_EQ(parse_address("[::1]:65535"), (address{"::1", 65535}));
  EXPECT_EQ(parse_address("127.0.0.1:0"), (address{"127.0.0.1", 0}));
}

TEST(address, prints_as_it_was_written) {
  for (const char* text : {"localhost:1", "127.0.0.1:0", "[::1]:80", "[fe80::1%eth0]:80"})
    EXPECT_EQ(to_string(parse_address(text).value()), text);
}

TEST(address, refuses_anything_else) {
  for (const char* text :
       {"", ":", "host", "host:", ":80", "host:65536", "host:-1", "host:+1", "host:80x", "host: 80", "a b:80",
        "::1:80", "[::1]", "[::1:80", "[]:80", "[host]:80", "tcp://host:80"})
    EXPECT_FALSE(parse_address(text)) << text;
}

} // namespace
} // namespace dicegame
