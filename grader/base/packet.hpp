// Values as bytes, for the launcher's socket and the cache's records. Both ends are on one kind of machine.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/fields.hpp"

namespace grader {

template <typename T>
void pack_into(std::string& bytes, const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_aggregate_v<T>) {
        apply_to_fields(value, [&](const auto&... field) { (pack_into(bytes, field), ...); });
    } else {
        pack_into(bytes, std::uint64_t{value.size()});
        if constexpr (std::is_same_v<T, std::string>) {
            bytes += value;
        } else {
            for (const auto& item : value) pack_into(bytes, item);
        }
    }
}

template <typename T>
bool unpack_from(std::string_view& bytes, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        if (bytes.size() < sizeof value) return false;
        std::memcpy(&value, bytes.data(), sizeof value);
        bytes.remove_prefix(sizeof value);
        return true;
    } else if constexpr (std::is_aggregate_v<T>) {
        return apply_to_fields(value, [&](auto&... field) { return (unpack_from(bytes, field) && ...); });
    } else {
        std::uint64_t size = 0;
        if (!unpack_from(bytes, size) || size > bytes.size()) return false;
        if constexpr (std::is_same_v<T, std::string>) {
            value = bytes.substr(0, size);
            bytes.remove_prefix(size);
        } else {
            value.resize(size);
            for (auto& item : value) {
                if (!unpack_from(bytes, item)) return false;
            }
        }
        return true;
    }
}

template <typename T>
std::string pack(const T& value) {
    std::string bytes;
    pack_into(bytes, value);
    return bytes;
}

template <typename T>
bool unpack(std::string_view bytes, T& value) {
    return unpack_from(bytes, value) && bytes.empty();
}

}  // namespace grader
