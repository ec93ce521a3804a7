// The members of a plain struct, found by the compiler. Code that visits them this way cannot miss a new one.
#pragma once

#include <cstddef>
#include <type_traits>

namespace grader {

namespace detail {

struct AnyField {
    template <typename T>
    operator T() const;
};

template <typename Struct, typename... Fields>
consteval std::size_t count_fields() {
    if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
        return count_fields<Struct, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

}  // namespace detail

// Calls visit(first member, second member, ...). A struct of another size than these does not compile.
template <typename Struct, typename Visit>
decltype(auto) apply_to_fields(Struct& value, const Visit& visit) {
    constexpr std::size_t count = detail::count_fields<std::remove_const_t<Struct>>();
#define GRADER_FIELDS(COUNT, ...)     \
    if constexpr (count == (COUNT)) { \
        auto& [__VA_ARGS__] = value;  \
        return visit(__VA_ARGS__);    \
    } else
    // clang-format off
    if constexpr (count == 0) { return visit(); } else
    GRADER_FIELDS(1, a)
    GRADER_FIELDS(2, a, b)
    GRADER_FIELDS(3, a, b, c)
    GRADER_FIELDS(4, a, b, c, d)
    GRADER_FIELDS(5, a, b, c, d, e)
    GRADER_FIELDS(6, a, b, c, d, e, f)
    GRADER_FIELDS(7, a, b, c, d, e, f, g)
    GRADER_FIELDS(8, a, b, c, d, e, f, g, h)
    GRADER_FIELDS(9, a, b, c, d, e, f, g, h, i)
    GRADER_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    GRADER_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    GRADER_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    GRADER_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    GRADER_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    GRADER_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    GRADER_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    GRADER_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    GRADER_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    GRADER_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    GRADER_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    GRADER_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    GRADER_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    GRADER_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    GRADER_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
    GRADER_FIELDS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
    GRADER_FIELDS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
    { static_assert(sizeof(Struct) == 0, "add a line for a struct of this size"); }
    // clang-format on
#undef GRADER_FIELDS
}

// One visitor from several lambdas.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace grader
