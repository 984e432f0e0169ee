// The folder of certificates that lets machines trust each other.
#pragma once

#include <filesystem>

namespace dicegame::net {

struct key_files {
  explicit key_files(const std::filesystem::path& dir)
      : authority{dir / "authority.pem"}, certificate{dir / "certificate.pem"}, key{dir / "key.pem"} {}

  std::filesystem::path authority;   // whose signature a peer must show
  std::filesystem::path certificate; // what this end shows
  std::filesystem::path key;         // the certificate's private key, which cannot sign others
};

/// Fills `dir`, creating it if need be, from a new authority whose own key is never written down.
/// Throws bad_input rather than overwrite a file, and leaves no file behind when it throws.
void make_keys(const std::filesystem::path& dir);

/// Throws bad_input unless `dir` is fit for TLS. CAF would abort, hang, or fail without saying why.
void check_keys(const std::filesystem::path& dir);

} // namespace dicegame::net
