#include "system/net/certificates.hpp"

#include "tests/system/net_support.hpp"

#include <dicegame/error.hpp>
#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <fstream>
#include <iterator>

namespace dicegame::net::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string text_of(const fs::path& file) {
  std::ifstream in{file};
  return {std::istreambuf_iterator<char>{in}, {}};
}

using certificate_ptr = std::unique_ptr<X509, void (*)(X509*)>;
using bio_ptr = std::unique_ptr<BIO, int (*)(BIO*)>;

certificate_ptr read_certificate(const fs::path& file) {
  const bio_ptr in{BIO_new_file(file.c_str(), "r"), BIO_free};
  return {PEM_read_bio_X509(in.get(), nullptr, nullptr, nullptr), X509_free};
}

struct keys : testing::Test {
  keys() { make_keys(dir); }

  std::string fault() const {
    return complaint<bad_input>([&] { check_keys(dir); });
  }

  void replace_with_foreign(const fs::path& file) const {
    make_keys(scratch / "foreign");
    fs::rename(scratch / "foreign" / file.filename(), file);
  }

  void move_date(ASN1_TIME* (*date_of)(const X509*), long seconds_from_now) const {
    const auto certificate = read_certificate(files.certificate);
    X509_gmtime_adj(date_of(certificate.get()), seconds_from_now);
    i2d_re_X509_tbs(certificate.get(), nullptr); // or OpenSSL writes the bytes that it read
    const bio_ptr out{BIO_new_file(files.certificate.c_str(), "w"), BIO_free};
    PEM_write_bio_X509(out.get(), certificate.get());
  }

  scratch_folder scratch;
  fs::path dir = scratch / "new/keys";
  key_files files{dir};
};

TEST_F(keys, are_fit_for_use_and_private) {
  EXPECT_NO_THROW(check_keys(dir));
  EXPECT_EQ(fs::status(dir).permissions(), fs::perms::owner_all);
  for (const auto& file : fs::directory_iterator{dir})
    EXPECT_EQ(file.status().permissions(), fs::perms::owner_read | fs::perms::owner_write) << file;
}

TEST_F(keys, include_none_that_can_sign_others) {
  for (const auto& file : fs::directory_iterator{dir})
    EXPECT_EQ(text_of(file).find("PRIVATE KEY") != std::string::npos, file == files.key) << file;
  EXPECT_EQ(X509_check_ca(read_certificate(files.certificate).get()), 0);
}

TEST_F(keys, are_never_overwritten_or_left_half_made) {
  const std::string key = text_of(files.key);
  fs::remove(files.authority);
  fs::remove(files.certificate);
  EXPECT_THAT(complaint<bad_input>([&] { make_keys(dir); }), HasSubstr("never overwritten"));
  EXPECT_EQ(text_of(files.key), key);
  EXPECT_EQ(std::distance(fs::directory_iterator{dir}, {}), 1);
}

TEST_F(keys, need_a_folder) {
  EXPECT_THAT(complaint<bad_input>([&] { make_keys(files.key); }), HasSubstr("cannot create the folder"));
  fs::remove_all(dir);
  EXPECT_THAT(fault(), HasSubstr("there is no folder"));
}

TEST_F(keys, must_all_be_there) {
  fs::remove(files.authority);
  EXPECT_THAT(fault(), HasSubstr("authority.pem is missing"));
  fs::create_directory(files.authority);
  EXPECT_THAT(fault(), HasSubstr("authority.pem is not a file"));
}

TEST_F(keys, must_be_readable) {
  fs::remove(files.key);
  fs::create_symlink(files.key, files.key); // permissions would not stop root
  EXPECT_THAT(fault(), HasSubstr("cannot read"));
}

TEST_F(keys, must_be_intact) {
  fs::resize_file(files.key, 40);
  EXPECT_THAT(fault(), HasSubstr("key.pem is not a private key"));
  fs::resize_file(files.certificate, 0);
  EXPECT_THAT(fault(), HasSubstr("certificate.pem is not a certificate"));
}

TEST_F(keys, must_not_be_open_to_others) {
  fs::permissions(files.key, fs::perms::group_read, fs::perm_options::add);
  EXPECT_THAT(fault(), HasSubstr("chmod 600"));
}

TEST_F(keys, must_match_their_certificate) {
  replace_with_foreign(files.key);
  EXPECT_THAT(fault(), HasSubstr("does not belong"));
}

TEST_F(keys, must_match_their_authority) {
  replace_with_foreign(files.authority);
  EXPECT_THAT(fault(), HasSubstr("was not signed"));
}

TEST_F(keys, must_be_in_date) {
  move_date(X509_getm_notBefore, 3600);
  EXPECT_THAT(fault(), HasSubstr("is not valid yet"));
  move_date(X509_getm_notAfter, -3600);
  EXPECT_THAT(fault(), HasSubstr("has expired"));
}

} // namespace
} // namespace dicegame::net::test
