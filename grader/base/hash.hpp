#pragma once

#include <nettle/sha2.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// SHA-256. It resists collisions, so nobody can craft a source that takes another's cached verdict.
struct Digest {
    std::array<std::uint8_t, 32> bytes{};

    std::string hex() const;
    std::uint64_t number() const;  // the first 64 bits, the same on every platform
    bool operator==(const Digest&) const = default;
    bool operator<(const Digest& other) const {
        return std::memcmp(bytes.data(), other.bytes.data(), bytes.size()) < 0;
    }
};

class Sha256 {
public:
    Sha256();
    void add(std::string_view bytes);
    Digest finish();

private:
    sha256_ctx context_{};
};

class Data;
Digest digest_of(std::string_view bytes);
Digest digest_of(const Data& data);

// Builds a cache key. Fields carry their lengths, so different lists of fields never give the same bytes.
class Key {
public:
    explicit Key(std::string_view kind) { add(kind); }

    Key& add(std::string_view text);
    Key& add(std::int64_t number);
    Key& add_real(long double number);
    Key& add(const Digest& digest);
    Key& add(const std::vector<std::string>& texts);
    Digest digest() const { return digest_of(fields_); }

private:
    std::string fields_;
};

}  // namespace grader
