// Values as JSON. A struct takes part through a function `fields(io, value)`, which lists its keys once for
// the writer here and for the reader in json_reader.cpp:
//
//   io(key, member)                always written, and required when read
//   io.optional(key, member)       always written, but reports of earlier releases may lack it
//   io.when(condition, key, ...)   written only then
//   io.derived(key, value)         written, and not read
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <type_traits>

#include "base/printable.hpp"
#include "model/objective.hpp"
#include "model/report.hpp"

namespace grader::report::json_values {

using Json = nlohmann::ordered_json;

// An integer that JSON gives in a larger unit.
template <typename Integer>
struct Scaled {
    Integer& value;
    std::int64_t unit;
    bool is_whole = false;  // the remainder is dropped
    bool is_signed = false;
};

template <typename Value>
Scaled<Value> in_points(Value& value) {
    return {value, one_point};
}

template <typename Value>
Scaled<Value> in_ms(Value& value) {
    return {value, millisecond};
}

template <typename Value>
Scaled<Value> in_kib(Value& value) {
    return {value, kib, true};
}

// An enumerator that JSON gives by name.
template <typename Enum>
struct Named {
    Enum& value;
    std::span<const char* const> names;
};

template <typename Enum>
Named(Enum&, std::span<const char* const>) -> Named<Enum>;

// JSON can hold any valid text as it is. Other bytes are escaped as on the screen.
inline std::string text(std::string_view bytes) {
    return is_utf8(bytes) ? std::string(bytes) : printable_lines(bytes);
}

class Writer {
public:
    using Escape = std::string (*)(std::string_view);

    explicit Writer(Escape escape = text) : escape_(escape) {}

    template <typename Value>
    Json of(const Value& value) const {
        if constexpr (std::is_same_v<Value, std::string>) {
            return escape_(value);
        } else if constexpr (std::is_enum_v<Value>) {
            return name_of(value);
        } else if constexpr (std::is_same_v<Value, RawScore>) {
            return is_whole_score(value) ? Json(static_cast<std::int64_t>(value))
                                         : Json(static_cast<double>(value));
        } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, Json>) {
            return value;
        } else if constexpr (requires { value.names; }) {
            return value.names[static_cast<std::size_t>(value.value)];
        } else if constexpr (requires { value.unit; }) {
            return of_scaled(value.value, value.unit, value.is_whole);
        } else if constexpr (requires { value.has_value(); }) {
            return value ? of(*value) : Json();
        } else if constexpr (requires { value.begin(); }) {
            Json list = Json::array();
            for (const auto& item : value) list.push_back(of(item));
            return list;
        } else {
            Writer members(escape_);
            // The list serves the reader too, so it takes a value that could be changed.
            fields(members, const_cast<Value&>(value));
            return std::move(members.object_);
        }
    }

    void operator()(const char* key, const auto& value) { object_[key] = of(value); }

    void optional(const char* key, const auto& value) { (*this)(key, value); }

    void when(bool condition, const char* key, const auto& value) {
        if (condition) (*this)(key, value);
    }

    void derived(const char* key, const auto& value) { (*this)(key, value); }

private:
    static Json of_scaled(std::optional<std::int64_t> value, std::int64_t unit, bool is_whole) {
        if (!value) return {};
        if (is_whole || *value % unit == 0) return *value / unit;
        return static_cast<double>(*value) / static_cast<double>(unit);
    }

    Escape escape_;
    Json object_ = Json::object();
};

Json json_of(const auto& value) {
    return Writer().of(value);
}

inline Json points(Points value) {
    return json_of(in_points(value));
}

inline Json milliseconds(Microseconds time) {
    return json_of(in_ms(time));
}

// ASCII only, so that no control character reaches a terminal that the report is printed on.
inline std::string dump(const Json& json) {
    return json.dump(1, '\t', true) + "\n";
}

}  // namespace grader::report::json_values
