// Cache keys and fingerprints from whole values, so that a field is only ever left out on purpose.
#pragma once

#include <algorithm>
#include <variant>

#include "base/fields.hpp"
#include "base/hash.hpp"

namespace grader {

struct NoStandIns {};

template <typename Struct, typename StandIn = NoStandIns>
void add_all_but(Key& key, const Struct& value, std::initializer_list<const void*> left_out,
                 const StandIn& stand_in = {});

// Adds all of `value`. Wherever `stand_in` takes a part of it, what that returns is added in the part's
// place: the content of a file for its path, say.
template <typename Value, typename StandIn = NoStandIns>
void add_whole(Key& key, const Value& value, const StandIn& stand_in = {}) {
    const auto add = [&](const auto&... parts) { (add_whole(key, parts, stand_in), ...); };
    if constexpr (std::is_invocable_v<StandIn, const Value&>) {
        add_whole(key, stand_in(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
        key.add(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
        key.add_real(value);
    } else if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, Digest>) {
        key.add(value);
    } else if constexpr (requires { value.native(); }) {
        key.add(value.native());
    } else if constexpr (requires { value.text(); }) {
        key.add(value.text());
    } else if constexpr (requires { value.has_value(); }) {
        add(value.has_value());
        if (value) add(*value);
    } else if constexpr (requires { value.valueless_by_exception(); }) {
        add(value.index());
        std::visit(add, value);
    } else if constexpr (requires { value.second; }) {
        add(value.first, value.second);
    } else if constexpr (requires { value.size(); }) {
        add(value.size());
        for (const typename Value::value_type& item : value) add(item);
    } else {
        add_all_but(key, value, {}, stand_in);
    }
}

// Adds all of a struct but the members whose addresses are given.
template <typename Struct, typename StandIn>
void add_all_but(Key& key, const Struct& value, std::initializer_list<const void*> left_out,
                 const StandIn& stand_in) {
    [[maybe_unused]] const auto add = [&](const auto& field) {
        if (std::find(left_out.begin(), left_out.end(), &field) == left_out.end())
            add_whole(key, field, stand_in);
    };
    apply_to_fields(value, [&](const auto&... fields) { (add(fields), ...); });
}

}  // namespace grader
