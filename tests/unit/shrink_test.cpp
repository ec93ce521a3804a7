#include <gtest/gtest.h>

#include <algorithm>
#include <grader/random.hpp>
#include <set>

#include "model/recipes.hpp"
#include "shrink/by_generator.hpp"
#include "shrink/by_text.hpp"

namespace grader::shrink {
namespace {

using Numbers = std::vector<std::int64_t>;
using Table = std::vector<Numbers>;

Table parse(const std::string& text) {
    Table table;
    for (const std::string& line : split_lines(text)) {
        Numbers& row = table.emplace_back();
        for (const std::string& word : split(line, ' ')) row.push_back(parse_integer(word).value_or(-1));
    }
    return table;
}

std::string print(const Table& table) {
    std::string text;
    for (const Numbers& row : table) {
        Strings words;
        for (const std::int64_t number : row) words.push_back(std::to_string(number));
        text += join(words, " ") + "\n";
    }
    return text;
}

std::int64_t length(const auto& items) {
    return static_cast<std::int64_t>(items.size());
}

bool all_within(const Numbers& row, std::int64_t low, std::int64_t high) {
    return std::all_of(row.begin(), row.end(),
                       [&](std::int64_t number) { return number >= low && number <= high; });
}

Numbers random_row(Random& random, std::int64_t size, std::int64_t low, std::int64_t high) {
    Numbers row(static_cast<std::size_t>(size));
    for (std::int64_t& number : row) number = random.between(low, high);
    return row;
}

bool has_large(const Table& table, std::size_t first_row) {
    return std::any_of(table.begin() + static_cast<std::ptrdiff_t>(first_row), table.end(),
                       [](const Numbers& row) { return !all_within(row, 0, 899); });
}

struct Format {
    const char* name;
    Table (*generate)(Random&);
    bool (*is_valid)(const Table&);
    bool (*fails)(const Table&);
    const char* simplest;
};

const Format formats[] = {
    {"parallel arrays",
     [](Random& random) {
         return Table{{60}, random_row(random, 60, 0, 999), random_row(random, 60, 0, 999)};
     },
     [](const Table& t) {
         return t.size() == 3 && t[0] == Numbers{length(t[1])} && t[1].size() == t[2].size() &&
                all_within(t[1], 0, 999) && all_within(t[2], 0, 999);
     },
     [](const Table& t) { return has_large(t, 2); }, "1\n0\n900\n"},
    {"permutation",
     [](Random& random) {
         const auto order = random.permutation(40);
         return Table{{40}, {order.begin(), order.end()}};
     },
     [](const Table& t) {
         return t.size() == 2 && t[0] == Numbers{length(t[1])} && all_within(t[1], 1, t[0][0]) &&
                std::set(t[1].begin(), t[1].end()).size() == t[1].size();
     },
     [](const Table& t) { return !std::is_sorted(t[1].begin(), t[1].end()); }, "2\n2 1\n"},
    {"datasets",
     [](Random& random) {
         Table table{{20}};
         for (int i = 0; i < 20; ++i) {
             const auto size = random.between(1, 15);
             append(table, {{size}, random_row(random, size, 0, 999)});
         }
         return table;
     },
     [](const Table& t) {
         bool valid = t.size() % 2 == 1 && t[0] == Numbers{length(t) / 2};
         for (std::size_t i = 1; valid && i < t.size(); i += 2)
             valid = t[i] == Numbers{length(t[i + 1])} && all_within(t[i + 1], 0, 999);
         return valid;
     },
     [](const Table& t) { return has_large(t, 1); }, "1\n1\n900\n"},
    {"graph",
     [](Random& random) {
         Table table{{12, 150}};
         for (int i = 0; i < 150; ++i) table.push_back(random_row(random, 2, 1, 12));
         return table;
     },
     [](const Table& t) {
         return !t.empty() && t[0].size() == 2 && t[0][1] == length(t) - 1 &&
                std::all_of(t.begin() + 1, t.end(), [&](const Numbers& edge) {
                    return edge.size() == 2 && all_within(edge, 1, t[0][0]);
                });
     },
     [](const Table& t) {
         return std::any_of(t.begin() + 1, t.end(), [](const Numbers& edge) { return edge[0] == edge[1]; });
     },
     "1 1\n1 1\n"},
    {"square matrix",
     [](Random& random) {
         Table table{{12}};
         for (int i = 0; i < 12; ++i) table.push_back(random_row(random, 12, 0, 899));
         table[5][4] = 950;
         return table;
     },
     [](const Table& t) {
         return !t.empty() && t[0] == Numbers{length(t) - 1} &&
                std::all_of(t.begin() + 1, t.end(), [&](const Numbers& row) {
                    return length(row) == t[0][0] && all_within(row, 0, 999);
                });
     },
     [](const Table& t) { return has_large(t, 1); }, "1\n900\n"},
};

class FormatOracle : public TextOracle {
public:
    FormatOracle(const Format& format, std::string start) : format_(format), best_(std::move(start)) {}

    const std::string& best() const override { return best_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        for (std::size_t index = 0; index < count; ++index) {
            for (const auto& variant : candidate(index)) {
                const std::string text = variant();
                if (!is_simpler(text, best_) || !format_.is_valid(parse(text))) continue;
                if (!format_.fails(parse(text))) break;
                best_ = text;
                return index;
            }
        }
        return std::nullopt;
    }

private:
    const Format& format_;
    std::string best_;
};

TEST(ShrinkText, ReachesTheSimplestInputOfCommonFormats) {
    for (const Format& format : formats) {
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            Random random(seed);
            const Table start = format.generate(random);
            ASSERT_TRUE(format.is_valid(start) && format.fails(start)) << format.name << " " << seed;
            FormatOracle oracle(format, print(start));
            shrink_text(oracle);
            EXPECT_EQ(oracle.best(), format.simplest) << format.name << " " << seed;
        }
    }
}

TEST(ShrinkText, CopesWithAnyText) {
    const Format two_lines{"", nullptr, [](const Table&) { return true; },
                           [](const Table& t) { return t.size() > 1; }, ""};
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        FormatOracle oracle(two_lines, "1\n" + random.word(0, 60, "0123 \n\n\t-a.\xff") + "x\n");
        shrink_text(oracle);
        ASSERT_EQ(split_lines(oracle.best()).size(), 2) << round;
    }
}

// Stands for a generator that prints as many numbers as its argument says, and a bug that two large ones
// expose.
class ListOracle : public GeneratorOracle {
public:
    explicit ListOracle(GeneratorCall start) : best_(std::move(start)) {}

    const GeneratorCall& best_call() const override { return best_; }

    std::optional<std::size_t> adopt_first_call(
        std::size_t count, const std::function<GeneratorCall(std::size_t)>& candidate) override {
        for (std::size_t index = 0; index < count; ++index) {
            GeneratorCall call = candidate(index);
            std::vector<Draw> draws = call.draws.value_or(std::vector<Draw>{});
            draws.resize(static_cast<std::size_t>(call.recipe.values[0]));
            call.draws = draws;
            const Table table = table_of(call);
            const bool fails = std::count_if(table.begin(), table.end(),
                                             [](const Numbers& row) { return row[0] >= 900; }) >= 2;
            if (!fails || !is_simpler(print(table), print(table_of(best_)))) continue;
            best_ = call;
            return index;
        }
        return std::nullopt;
    }

    static Table table_of(const GeneratorCall& call) {
        Table table;
        for (const Draw& draw : call.draws.value_or(std::vector<Draw>{}))
            table.push_back({static_cast<std::int64_t>(draw.value)});
        return table;
    }

private:
    GeneratorCall best_;
};

TEST(ShrinkDraws, DeletesIterationsTogetherWithTheirCount) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Random random(seed);
        std::vector<Draw> draws(200);
        for (Draw& draw : draws) draw.value = random.draw(999);
        ListOracle oracle({{.values = {200}}, draws});
        shrink_draws(oracle, {{1, 200}});
        EXPECT_EQ(print(ListOracle::table_of(oracle.best_call())), "900\n900\n") << seed;
    }
}

TEST(Recipes, StartSmallStayInRangeAndFavourTheBounds) {
    const std::vector<ArgumentPattern> patterns{ArgumentPattern({"{2..2000}", "x={-5..7},{a|b}"})};
    EXPECT_EQ(patterns[0].fill(growing_recipe(patterns, 1, 0)), (Strings{"2", "x=0,a"}));
    std::multiset<std::int64_t> sizes;
    std::set<std::int64_t> others;
    for (std::uint64_t number = 0; number < 2000; ++number) {
        const Recipe recipe = growing_recipe(patterns, 1, number);
        ASSERT_LE(recipe.values[0], number < 10 ? 10 : 2000);
        sizes.insert(recipe.values[0]);
        others.insert(recipe.values[1]);
    }
    EXPECT_EQ(*sizes.begin(), 2);
    EXPECT_GT(sizes.count(2), 100);
    EXPECT_GT(sizes.count(2000), 100);
    EXPECT_EQ(others, (std::set<std::int64_t>{-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7}));
}

}  // namespace
}  // namespace grader::shrink
