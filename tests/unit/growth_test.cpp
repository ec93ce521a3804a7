#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <unordered_set>

#include "spec/collisions.hpp"
#include "spec/scale.hpp"
#include "spec/shapes.hpp"
#include "spec/validate.hpp"
#include "workflow/growth/fit.hpp"

namespace grader {
namespace {

constexpr GrowthPoint slow_start{1, 20 * millisecond, 8 * mib};

GrowthCurve fitted(const std::vector<std::int64_t>& sizes, std::int64_t max_size,
                   const std::function<double(double)>& work, std::optional<GrowthStop> stop = std::nullopt) {
    GrowthCurve curve{.max_size = max_size, .stop = std::move(stop)};
    for (const std::int64_t size : sizes)
        curve.points.push_back({size, slow_start.time + std::llround(work(static_cast<double>(size))),
                                slow_start.memory + size * kib});
    workflow::fit_curve(curve, slow_start, second);
    return curve;
}

TEST(Growth, APowerIsFoundBehindTheStartUp) {
    const GrowthCurve curve =
        fitted({100, 4000, 8000, 16000}, 200'000, [](double n) { return n * n / 1000; });
    EXPECT_NEAR(curve.time_law.value().exponent, 2, 0.01);
    EXPECT_NEAR(curve.predicted_time / second, 40.02, 0.01);
    EXPECT_EQ(curve.size_at_limit, 31'305);
    EXPECT_NEAR(curve.predicted_memory / mib, 203.3, 0.1);
    EXPECT_EQ(curve.doubt, "");
}

TEST(Growth, AnExponentialIsToldFromAPower) {
    const GrowthCurve curve = fitted({14, 16, 18, 19}, 30, [](double n) { return std::pow(2, n); });
    EXPECT_NEAR(curve.time_law.value().base.value(), 2, 0.01);
    EXPECT_NEAR(curve.predicted_time / second, 1074, 1);
    EXPECT_EQ(curve.size_at_limit, 20);
}

TEST(Growth, WhatWasMeasuredIsNotPredicted) {
    const GrowthCurve curve = fitted({10, 100, 1000}, 1000, [](double n) { return n; });
    EXPECT_FALSE(curve.time_law || curve.size_at_limit);
    EXPECT_EQ(curve.predicted_time, 21 * millisecond);
}

TEST(Growth, APoorFitSaysSo) {
    const std::vector<std::int64_t> sizes{1000, 2000, 4000, 8000, 16000};
    const auto linear = [](double n) { return 10 * n; };
    EXPECT_NE(fitted(sizes, 100'000, [](double n) { return n < 5000 ? 10 * n : n * n / 500; }).doubt, "");
    EXPECT_NE(fitted(sizes, 100'000, [](double n) { return n == 4000 ? 70'000 : 10 * n; }).doubt, "");
    EXPECT_NE(fitted({8000, 16000}, 100'000, linear).doubt, "");
    const GrowthCurve cliff = fitted(sizes, 20'000, linear, GrowthStop{17'000, Verdict::TLE, 2 * second});
    EXPECT_NE(cliff.doubt, "");
    EXPECT_EQ(cliff.size_at_limit, 17'000);
}

spec::Spec spec_for_shapes(const std::string& text) {
    Diagnostics errors;
    return spec::parse(text, {}, errors).value();
}

TEST(Shapes, AreValidAtEverySizeAndAfterVariations) {
    for (const char* text :
         {"n:1..2000; a[n]:-1e18..1e18",
          "n:1..2000; a[n]:1..1e18 distinct; b[n]:0..1e9 increasing; p[n]:permutation",
          "n:2..900; tree n w:1..1e9; p[n-1]:parents", "n:2..500 m:n-1..900; graph n m connected simple",
          "t:1..300; repeat t { n:1..1000; s:[ab]{n} }; require sum(n) <= 1000", "s:brackets{2..600}",
          "n:1..900 m:1..900; require n*m <= 900; repeat n { row:[.#]{m} }", "x:1..1e18",
          "n:1..500 q:1..500; repeat q { either { \"ask\" l:1..n r:l..n | \"set\" x:0..1e9 } }",
          "repeat 1..400 until \"0\" { x:1..1e9 }"}) {
        const spec::Spec parsed = spec_for_shapes(text);
        for (spec::Shape shape : spec::slow_shapes(parsed)) {
            SCOPED_TRACE(text + (": " + shape.name));
            Diagnostics errors;
            const spec::ShapedInput largest = spec::draw_shape(parsed, shape, 1, errors).value();
            EXPECT_TRUE(spec::is_valid(parsed, largest.input));
            const spec::Scale scale = spec::scale_of(parsed, largest.peaks).value();
            spec::Shape smaller = shape;
            smaller.strategy.caps = scale.caps(scale.top() / 4);
            const spec::ShapedInput quarter = spec::draw_shape(parsed, smaller, 1, errors).value();
            EXPECT_TRUE(spec::is_valid(parsed, quarter.input));
            EXPECT_LE(quarter.peaks[scale.greatest], scale.top() / 4);
            for (std::uint64_t number = 0; number < 10; ++number) {
                shape = spec::varied(parsed, shape, 1, number);
                EXPECT_TRUE(
                    spec::is_valid(parsed, spec::draw_shape(parsed, shape, number, errors).value().input));
            }
        }
    }
}

TEST(Shapes, KeysShareABucketOfTheInstalledLibrary) {
    const auto longest_chain = [](const std::vector<spec::Int>& keys, std::size_t reserved) {
        std::unordered_set<spec::Int> table;
        if (reserved > 0) table.reserve(reserved);
        std::size_t longest = 0;
        for (const spec::Int key : keys) {
            table.insert(key);
            if (table.size() % 100 == 0) longest = std::max(longest, table.bucket_size(table.bucket(key)));
        }
        return longest;
    };
    for (const bool distinct : {false, true}) {
        EXPECT_GT(longest_chain(spec::keys_against_unordered_map({-5, 1'000'000'000}, 2000, distinct), 0),
                  500U);
        EXPECT_GT(longest_chain(spec::keys_against_reserved_map({1, 1'000'000'000}, 2000, distinct), 2000),
                  500U);
    }
    EXPECT_TRUE(spec::keys_against_unordered_map({1, 10}, 2000, false).empty());
}

TEST(Shapes, KeysFillTheProbesOfADict) {
    const std::vector<spec::Int> keys = spec::keys_against_dict({1, 1'000'000}, 2000);
    const std::set<spec::Int> different(keys.begin(), keys.end());
    constexpr spec::Int slots = 2048;
    ASSERT_TRUE(std::ssize(different) > slots / 3 + 1 && std::ssize(different) < 2 * slots / 3);
    std::set<spec::Int> taken;
    for (const spec::Int key : different) taken.insert(key % slots);
    int probes = 0;
    for (spec::Int slot = 1; taken.contains(slot); slot = (5 * slot + 1) % slots) ++probes;
    EXPECT_EQ(probes, 1000);
    EXPECT_EQ(std::count(keys.begin(), keys.end(), 1), 1000);
}

}  // namespace
}  // namespace grader
