#include "system/net/certificates.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

#include <cerrno>
#include <cstdint>
#include <fcntl.h>
#include <memory>
#include <string>
#include <unistd.h>
#include <vector>

namespace dicegame::net {
namespace {

namespace fs = std::filesystem;

template <auto Free>
struct freed_by {
  void operator()(auto* object) const { Free(object); }
};

using key_ptr = std::unique_ptr<EVP_PKEY, freed_by<EVP_PKEY_free>>;
using certificate_ptr = std::unique_ptr<X509, freed_by<X509_free>>;
using bio_ptr = std::unique_ptr<BIO, freed_by<BIO_free>>;

void require(bool succeeded) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw run_failure{fmt::format("OpenSSL failed: {}", reason != nullptr ? reason : "it gave no reason")};
}

// -- making ----------------------------------------------------------------------------------------------

struct identity {
  key_ptr key;
  certificate_ptr certificate;
};

/// A new key, and a certificate for it that no one has signed yet.
identity new_identity(const std::string& name) {
  identity made{key_ptr{EVP_EC_gen("P-256")}, certificate_ptr{X509_new()}};
  require(made.key && made.certificate);
  X509* certificate = made.certificate.get();

  std::uint64_t serial = 0;
  require(RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1);
  require(ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial) == 1);
  require(X509_set_version(certificate, X509_VERSION_3) == 1);
  require(X509_set_pubkey(certificate, made.key.get()) == 1);
  require(X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0) == 1);

  const auto set_to_now_plus = [](ASN1_TIME* time, std::chrono::seconds offset) {
    require(X509_gmtime_adj(time, offset.count()) != nullptr);
  };
  set_to_now_plus(X509_getm_notBefore(certificate), -limits::certificate_backdating);
  set_to_now_plus(X509_getm_notAfter(certificate), limits::certificate_lifetime);
  return made;
}

struct extension {
  int id;
  const char* value;
};

void sign(const identity& subject, const identity& issuer, std::initializer_list<extension> extensions) {
  X509* certificate = subject.certificate.get();
  require(X509_set_issuer_name(certificate, X509_get_subject_name(issuer.certificate.get())) == 1);
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer.certificate.get(), certificate, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const std::unique_ptr<X509_EXTENSION, freed_by<X509_EXTENSION_free>> made{
        X509V3_EXT_conf_nid(nullptr, &context, id, value)};
    require(made && X509_add_ext(certificate, made.get(), -1) == 1);
  }
  require(X509_sign(certificate, issuer.key.get(), EVP_sha256()) > 0);
}

std::string as_text(const auto& write_pem) {
  const bio_ptr sink{BIO_new(BIO_s_mem())};
  require(sink && write_pem(sink.get()) == 1);
  char* text = nullptr;
  const auto size = BIO_get_mem_data(sink.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

std::string to_pem(X509* certificate) {
  return as_text([&](BIO* out) { return PEM_write_bio_X509(out, certificate); });
}

std::string to_pem(EVP_PKEY* key) {
  return as_text(
      [&](BIO* out) { return PEM_write_bio_PrivateKey(out, key, nullptr, nullptr, 0, nullptr, nullptr); });
}

/// Files that only their owner can read. They are removed again unless all of them get written.
class new_files {
public:
  ~new_files() {
    for (const fs::path& file : unfinished_) ::unlink(file.c_str());
  }

  void write(const fs::path& file, std::string_view content) {
    const descriptor out{::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!out && errno == EEXIST)
      throw bad_input{
          fmt::format("{} already exists, and keys are never overwritten; name a new folder", file.string())};
    if (!out)
      throw bad_input{fmt::format("cannot create {}: {}; name a folder that you can write to", file.string(),
                                  last_system_error())};
    unfinished_.push_back(file);

    if (!write_all(out.get(), content) || ::fsync(out.get()) != 0)
      throw run_failure{fmt::format("cannot write {}: {}", file.string(), last_system_error())};
  }

  void keep() { unfinished_.clear(); }

private:
  std::vector<fs::path> unfinished_;
};

void create_private_folder(const fs::path& dir) {
  std::error_code error;
  if (fs::create_directories(dir, error)) fs::permissions(dir, fs::perms::owner_all, error);
  if (error)
    throw bad_input{fmt::format("cannot create the folder {}: {}; name one that you can write to",
                                dir.string(), error.message())};
}

// -- checking --------------------------------------------------------------------------------------------

[[noreturn]] void reject(const fs::path& file, std::string_view fault) {
  ERR_clear_error();
  throw bad_input{fmt::format("{} {}; copy the whole folder from a machine where it works, or make a new one "
                              "for all machines with `dicegame keys DIR`",
                              file.string(), fault)};
}

bio_ptr open_pem(const fs::path& file) {
  std::error_code error;
  const auto status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) reject(file, "is missing");
  if (!error && !fs::is_regular_file(status)) reject(file, "is not a file");
  bio_ptr source{BIO_new_file(file.c_str(), "re")};
  if (!source)
    throw bad_input{fmt::format("cannot read {}: {}; make this user the owner of the folder and its files",
                                file.string(), last_system_error())};
  return source;
}

/// Keeps OpenSSL from asking for one at the terminal.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) {
  return -1;
}

certificate_ptr read_certificate(const fs::path& file) {
  certificate_ptr certificate{PEM_read_bio_X509(open_pem(file).get(), nullptr, no_passphrase, nullptr)};
  if (!certificate) reject(file, "is not a certificate");
  if (X509_cmp_current_time(X509_get0_notAfter(certificate.get())) <= 0)
    throw bad_input{fmt::format("{} has expired; check this machine's clock, or make a new folder for all "
                                "machines with `dicegame keys DIR`",
                                file.string())};
  if (X509_cmp_current_time(X509_get0_notBefore(certificate.get())) >= 0)
    throw bad_input{fmt::format(
        "{} is not valid yet; check the clocks of this machine and the one that made it", file.string())};
  return certificate;
}

key_ptr read_key(const fs::path& file) {
  key_ptr key{PEM_read_bio_PrivateKey(open_pem(file).get(), nullptr, no_passphrase, nullptr)};
  if (!key) reject(file, "is not a private key without a passphrase");
  if ((fs::status(file).permissions() & (fs::perms::group_all | fs::perms::others_all)) != fs::perms::none)
    throw bad_input{fmt::format("{0} is open to other users; run `chmod 600 {0}`", file.string())};
  return key;
}

bool vouches_for(X509* authority, X509* certificate) {
  const std::unique_ptr<X509_STORE, freed_by<X509_STORE_free>> trusted{X509_STORE_new()};
  const std::unique_ptr<X509_STORE_CTX, freed_by<X509_STORE_CTX_free>> check{X509_STORE_CTX_new()};
  require(trusted && check && X509_STORE_add_cert(trusted.get(), authority) == 1);
  require(X509_STORE_CTX_init(check.get(), trusted.get(), certificate, nullptr) == 1);
  return X509_verify_cert(check.get()) == 1;
}

} // namespace

void make_keys(const fs::path& dir) {
  const identity authority = new_identity("dicegame authority");
  sign(authority, authority,
       {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
        {NID_key_usage, "critical,keyCertSign"},
        {NID_subject_key_identifier, "hash"}});
  const identity machine = new_identity("dicegame machine");
  sign(machine, authority,
       {{NID_basic_constraints, "critical,CA:FALSE"},
        {NID_key_usage, "critical,digitalSignature"},
        {NID_ext_key_usage, "serverAuth,clientAuth"},
        {NID_authority_key_identifier, "keyid"}});

  create_private_folder(dir);
  const key_files files{dir};
  new_files written;
  written.write(files.authority, to_pem(authority.certificate.get()));
  written.write(files.certificate, to_pem(machine.certificate.get()));
  written.write(files.key, to_pem(machine.key.get()));
  written.keep();
}

void check_keys(const fs::path& dir) {
  if (std::error_code ignored; !fs::is_directory(dir, ignored))
    throw bad_input{
        fmt::format("there is no folder {0}; make it with `dicegame keys {0}`, or copy it from the "
                    "machine that did",
                    dir.string())};
  const key_files files{dir};
  const auto authority = read_certificate(files.authority);
  const auto certificate = read_certificate(files.certificate);
  const auto key = read_key(files.key);
  if (X509_check_private_key(certificate.get(), key.get()) != 1)
    reject(files.key, "does not belong to the certificate beside it");
  if (!vouches_for(authority.get(), certificate.get()))
    reject(files.certificate, "was not signed by the authority beside it");
}

} // namespace dicegame::net
