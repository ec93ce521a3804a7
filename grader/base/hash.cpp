#include "base/hash.hpp"

#include <fmt/format.h>
#include <nettle/version.h>

#include "base/data.hpp"

namespace grader {
Sha256::Sha256() {
    sha256_init(&context_);
}

void Sha256::add(std::string_view bytes) {
    if (!bytes.empty())
        sha256_update(&context_, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

Digest Sha256::finish() {
    Digest digest;
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&context_, digest.bytes.data());
#else
    sha256_digest(&context_, digest.bytes.size(), digest.bytes.data());
#endif
    return digest;
}

std::string Digest::hex() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    text.reserve(2 * bytes.size());
    for (const std::uint8_t byte : bytes) {
        text += digits[byte >> 4];
        text += digits[byte & 15];
    }
    return text;
}

std::uint64_t Digest::number() const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < sizeof value; ++i) value = value << 8 | bytes[i];
    return value;
}

Digest digest_of(std::string_view bytes) {
    Sha256 hash;
    hash.add(bytes);
    return hash.finish();
}

Digest digest_of(const Data& data) {
    Sha256 hash;
    data.for_each_chunk([&](std::string_view chunk) { hash.add(chunk); });
    return hash.finish();
}

Key& Key::add(std::string_view text) {
    fields_.append(std::to_string(text.size())).append(":").append(text);
    return *this;
}

Key& Key::add(std::int64_t number) {
    return add(std::to_string(number));
}

// In decimal, since a long double has another width on other machines.
Key& Key::add_real(long double number) {
    return add(fmt::format("{:.17g}", number));
}

Key& Key::add(const Digest& digest) {
    fields_.append("#").append(digest.bytes.begin(), digest.bytes.end());
    return *this;
}

Key& Key::add(const std::vector<std::string>& texts) {
    add(static_cast<std::int64_t>(texts.size()));
    for (const std::string& text : texts) add(text);
    return *this;
}

}  // namespace grader
