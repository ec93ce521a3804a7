// Specs and helpers that the tests of the spec share.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <grader/random.hpp>
#include <optional>
#include <string>
#include <utility>
#include "base/shrinking.hpp"
#include "base/text.hpp"
#include "spec/generate.hpp"
#include "spec/spec.hpp"
#include "spec/validate.hpp"

namespace grader::spec::test {

inline constexpr const char* queries_spec = R"(t:1..1e4
repeat t {
  n:2..2e5 q:1..2e5          # integers
  a[n]:-1e9..1e9
  s:[a-z]{1..n}
  tree n
  repeat q {
    either { "ask" l:1..n r:l..n | "set" i:1..n x:0..10^18 }
  }
}
require sum(n) <= 2e5
)";
inline constexpr const char* pile_spec =
    R"(q:2..2e5; let pile = 0
repeat q { either { title:[a-z]{1..10}; pile += 1 | if pile > 0 then "READ"; pile -= 1 } }
require count(title) < q)";
inline constexpr const char* tasks_spec =
    R"(n:1..1e6 k:1..1000; repeat n { either { "A" id:1..n distinct p:0..15 | "B" } }; require count(id) < n)";

inline Strings varied_specs() {
    return {
        queries_spec,
        pile_spec,
        tasks_spec,
        "n:1..300; p[n]:permutation; q[n]:permutation from 0; r[n-1]:parents",
        "n:1..300; a[n]:1..400 increasing; b[n]:-5..5 descending; c[n]:1..1e18 distinct",
        "n:1..40 m:1..40; repeat n { row:[.#]{m} }; repeat n { a[m]:0..9 }; require n*m <= 500",
        "n:1..50 m:0..2000; graph n m simple connected w:1..9",
        "n:2..50 m:0..200; graph n m directed acyclic simple from 0",
        "n:1..1e9 m:0..50; graph n m directed",
        "n:1..50 m:0..50; graph n m acyclic",
        "s:brackets{2..200}; big:digits{1..50}; x:-1.50..2 c:(\"L\"|\"R\"); blank; text:[a-z ]{1..40}",
        "repeat 1..30 until \"0 0\" { a:0..3 b:0..3 }",
        "repeat 0..30 until end { n:0..9 a[n]:1..9; require sum(a) <= 20 }",
        "n:1..60; a[n]:0..100; k:0..sum(a); require sum(a) == 100",
        "n:1..99; repeat n { u:1..9 v:1..9 w:[ab]{1..9} distinct; require u != v and (u + v) % 2 == 1 }",
        "k:0..6; a[2^k]:-2^63..2^63-1; s:[01]{1..9}; t:[01]{len(s)}",
        "n,m:1..9; g[n][m]:[.#SG]; require count(g, \"S\") == 1 and count(g, \"G\") == 1",
        "n:1..30; repeat n { x,y:1..6 }; require distinct(x, y); a[i=1..n]:(0|5|10..10+i)",
        ("n:2..50 l:n..999; a[n]:0..l increasing; require a[1] == 0 and a[n] == l; p[i=1..n]:1..n; require p "
         "!= i"),
        ("h,w:1..9; g[h][w]:[.#]; require g[1][1] == \".\" and g[h][w] == \".\"; repeat i=1..h { d[h]:0..9; "
         "require d[i] == 0 }"),
        "n:1..4; s[n]:[a-d]{1..6} distinct; require s[len(s)] == \"a\"",
        "n:2..40; tree n as u v w:0.00..9.5 trimmed; require u < v; h:00..23~\":\"~m:00..59; big:7..10^30"};
}

inline Spec parsed(const std::string& text) {
    Diagnostics mistakes;
    const std::optional<Spec> spec = parse(text, {}, mistakes);
    if (!spec) throw MachineError(text + ": " + mistakes[0].message);
    return *spec;
}

inline Spec narrowed(const std::string& text, const std::string& condition) {
    Diagnostics mistakes;
    const std::optional<Spec> spec = where(parsed(text), condition, {}, mistakes);
    if (!spec) throw MachineError(condition + ": " + mistakes[0].message);
    return *spec;
}

inline std::string shown(const Diagnostics& diagnostics) {
    Strings lines;
    for (const Diagnostic& one : diagnostics)
        lines.push_back(fmt::format("{}:{}: {}", one.place.line, one.place.column, one.message));
    return join(lines, "\n");
}

inline std::string case_of(const Spec& spec, std::uint64_t number, int max_level = 6) {
    Diagnostics obstacles;
    const std::optional<std::string> drawn = stress_case(spec, 1, number, {0, max_level}, obstacles);
    return drawn ? *drawn : shown(obstacles);
}

inline std::string test_of(const Spec& spec, std::uint64_t index) {
    Diagnostics obstacles;
    return draw_test(spec, 1, index, obstacles).value_or(shown(obstacles));
}

inline std::string unreached_in(const Spec& spec, const std::string& input) {
    const Validation validation = validate(spec, Data::of(input));
    if (validation.violation) return validation.violation->rule;
    Strings names;
    for (const Bound& bound : validation.bounds) {
        if (!bound.reached_high) names.push_back(bound.name);
    }
    return join(names, ",");
}

inline std::string damaged(std::string text, const std::string& letters, Random& random) {
    const std::size_t at = random.index(text.size());
    const std::size_t length = random.index(3);
    const std::string inserted = random.word(0, 2, letters);
    return text.replace(at, length, inserted);
}

using Fails = std::function<bool(const std::string&)>;

class CountingOracle : public TextOracle {
public:
    CountingOracle(std::string input, Fails fails) : best_(std::move(input)), fails_(std::move(fails)) {}

    const std::string& best() const override { return best_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        for (std::size_t i = 0; i < count; ++i) {
            for (const auto& variant : candidate(i)) {
                std::string text = variant();
                ++calls;
                if (!is_simpler(text, best_) || !fails_(text)) continue;
                best_ = std::move(text);
                return i;
            }
        }
        return std::nullopt;
    }

    int calls = 0;

private:
    std::string best_;
    Fails fails_;
};

inline Fails holding(const std::string& part) {
    return [part](const std::string& text) { return text.find(part) != std::string::npos; };
}

}  // namespace grader::spec::test
