// Values to bytes and back. A struct needs `fields(io, value)`, which passes its members to `io` for either
// way.
#pragma once

#include "base/limits.hpp"

#include <bit>
#include <chrono>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace dicegame::actors::wire {

static_assert(std::endian::native == std::endian::little, "numbers cross the network as they lie in memory");

using frame = std::vector<char>;

struct malformed {};

template <class T>
concept plain = (std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                 std::is_same_v<T, __int128_t>)&&!std::is_same_v<T, bool>;

template <bool Reads>
class codec {
public:
  static constexpr bool reads = Reads;

  codec() = default;
  explicit codec(std::span<const char> bytes) : unread_(bytes) {}

  void operator()(auto&... members) { (code(members), ...); }

  template <plain T>
  void raw(T* first, std::size_t count) {
    if constexpr (Reads) {
      require(count <= unread_.size() / sizeof(T));
      if (count > 0) std::memcpy(first, unread_.data(), count * sizeof(T));
      unread_ = unread_.subspan(count * sizeof(T));
    } else {
      const auto* bytes = reinterpret_cast<const char*>(first);
      written.insert(written.end(), bytes, bytes + count * sizeof(T));
    }
  }

  /// The number of items to come, each of which takes at least `bytes_each`.
  std::size_t count(std::uint64_t items, std::size_t bytes_each) {
    code(items);
    require(!Reads || items <= unread_.size() / bytes_each);
    return items;
  }

  static void require(bool is_sound) {
    if (Reads && !is_sound) throw malformed{};
  }

  bool is_at_end() const { return unread_.empty(); }

  std::vector<char> written;

private:
  template <class T>
  void code(T& item) {
    if constexpr (plain<T>)
      raw(&item, 1);
    else if constexpr (!std::is_empty_v<T>)
      fields(*this, item);
  }

  void code(bool& flag) {
    char byte = flag ? 1 : 0;
    code(byte);
    if constexpr (Reads) flag = byte != 0;
  }

  void code(std::chrono::microseconds& time) {
    auto ticks = time.count();
    code(ticks);
    if constexpr (Reads) time = std::chrono::microseconds{ticks};
  }

  template <class T>
  void code(std::optional<T>& item) {
    bool is_there = item.has_value();
    code(is_there);
    if (Reads && is_there) item.emplace();
    if (is_there) code(*item);
  }

  void code(std::string& text) { code_all(text); }

  template <class T, class Allocator>
  void code(std::vector<T, Allocator>& items) {
    code_all(items);
  }

  template <class Key, class T>
  void code(std::map<Key, T>& items) {
    const std::size_t size = count(items.size(), sizeof(std::uint64_t));
    if constexpr (Reads) {
      for (std::size_t i = 0; i < size; ++i) {
        std::pair<Key, T> item;
        (*this)(item.first, item.second);
        require(items.insert(std::move(item)).second);
      }
    } else {
      for (auto& [key, item] : items) (*this)(const_cast<Key&>(key), item);
    }
  }

  template <class List>
  void code_all(List& items) {
    using item = typename List::value_type;
    const std::size_t size = count(items.size(), plain<item> ? sizeof(item) : sizeof(std::uint64_t));
    if constexpr (Reads) items.resize(size);
    if constexpr (plain<item>) {
      raw(items.data(), size);
    } else {
      require(++depth_ <= limits::message_nesting_depth);
      for (item& each : items) code(each);
      --depth_;
    }
  }

  template <class... Choices>
  void code(std::variant<Choices...>& choice) {
    std::uint64_t index = choice.index(); // so wide that a list of variants passes the test in `count`
    code(index);
    require(index < sizeof...(Choices));
    if constexpr (Reads) ((index-- == 0 ? void(choice = Choices{}) : void()), ...);
    std::visit([this](auto& chosen) { this->code(chosen); }, choice);
  }

  int depth_ = 0;
  std::span<const char> unread_;
};

/// The value to fill in when reading, or the one that is there, which writing does not change.
template <class Io, class T>
T& made(Io& /*io*/, std::shared_ptr<const T>& held, auto... arguments) {
  if constexpr (Io::reads) held = std::make_shared<T>(arguments...);
  return const_cast<T&>(*held);
}

template <class Message>
frame pack(const Message& message) {
  codec<false> writer;
  writer(const_cast<Message&>(message));
  return std::move(writer.written);
}

/// Nothing if the bytes are not such a message. It never allocates much more than they take.
template <class Message>
std::optional<Message> unpack(const frame& bytes) {
  codec<true> reader{bytes};
  Message message;
  try {
    reader(message);
  } catch (const malformed&) {
    return std::nullopt;
  }
  return reader.is_at_end() ? std::optional{std::move(message)} : std::nullopt;
}

} // namespace dicegame::actors::wire
