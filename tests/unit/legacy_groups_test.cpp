// Random legacy Kattis packages, loaded and scored, against the rules of the specification written plainly.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <grader/random.hpp>
#include <map>
#include <numeric>

#include "formats/package.hpp"
#include "report/files/json.hpp"
#include "scoring/score.hpp"
#include "scoring/skipping.hpp"

namespace grader {
namespace {

// A test or a group, with the settings that hold for it.
struct Folder {
    std::string name;
    std::map<std::string, std::string> settings;
    std::vector<Folder> items;  // none for a test
};

Folder random_folder(Random& random, const Path& data, Folder folder, int depth) {
    std::map<std::string, std::string> own;
    if (random.chance(50)) own["on_reject"] = random.pick({"break", "continue", "continue"});
    if (random.chance(50)) own["accept_score"] = random.pick({"0", "3", "10", "12.5", "0.1"});
    if (random.chance(10)) own["reject_score"] = random.pick({"0", "2"});
    if (random.chance(70)) {
        own["grader_flags"] = fmt::format(
            "first_error {} {} {}", random.pick({"", "sum", "sum", "avg", "min", "max", "max min"}),
            random.pick({"", "always_accept", "accept_if_any_accepted", "always_accept worst_error"}),
            depth == 0 && random.chance(50) ? "ignore_sample" : "");
    }
    std::string text;
    for (const auto& [key, value] : own) text += fmt::format("{}: {}\n", key, folder.settings[key] = value);
    make_folders(data / folder.name);
    write_file(data / folder.name / "testdata.yaml", text);

    Strings names{"a", "a-1", "b", "c"};
    names.resize(1 + random.index(4));
    if (depth == 0) names = random.chance(70) ? Strings{"sample", "secret"} : Strings{"secret"};
    for (const std::string& name : names) {
        Folder item{Path(folder.name) / name, folder.settings};
        if (depth == 0 || random.chance(depth == 1 ? 60 : depth == 2 ? 20 : 0)) {
            item = random_folder(random, data, item, depth + 1);
        } else {
            for (const char* extension : {".in", ".ans"}) write_file(data / (item.name + extension), "");
        }
        folder.items.push_back(item);
    }
    return folder;
}

struct Graded {
    bool accepted = false;
    double score = 0;
};

Graded by_specification(const Folder& folder, const std::map<std::string, bool>& passes) {
    const auto& settings = folder.settings;
    if (folder.items.empty()) {
        const bool passed = passes.at(folder.name);
        return {passed,
                static_cast<double>(*parse_decimal(settings.at(passed ? "accept_score" : "reject_score")))};
    }
    std::vector<Graded> results;
    for (const Folder& item : folder.items) {
        results.push_back(by_specification(item, passes));
        if (!results.back().accepted && settings.at("on_reject") == "break") break;
    }
    const Strings flags = split_words(settings.at("grader_flags"));
    std::string verdict_mode = "worst_error";
    std::string mode = "sum";
    for (const std::string& flag : flags) {
        if (flag.ends_with("_error") || flag == "always_accept") verdict_mode = flag;
        if (flag.size() == 3) mode = flag;
    }
    if (folder.name.empty() && contains(flags, "ignore_sample")) results = {results.back()};
    std::vector<double> scores;
    std::size_t accepted = 0;
    for (const Graded& result : results) {
        scores.push_back(result.score);
        accepted += result.accepted ? 1 : 0;
    }
    if (accepted < results.size() && verdict_mode != "always_accept" &&
        !(accepted > 0 && contains(flags, "accept_if_any_accepted")))
        return {};
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    return {true, mode == "sum"   ? sum
                  : mode == "avg" ? sum / static_cast<double>(scores.size())
                  : mode == "min" ? *std::min_element(scores.begin(), scores.end())
                                  : *std::max_element(scores.begin(), scores.end())};
}

TEST(LegacyGroups, RandomTreesScoreAsTheSpecificationSays) {
    Random random(12);
    const Path root = real_path(testing::TempDir()) / fmt::format("legacy-groups-{}", ::getpid());
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
        remove_tree(root);
        const Folder data = random_folder(random, root / "data",
                                          {.settings = {{"on_reject", "break"},
                                                        {"accept_score", "1"},
                                                        {"reject_score", "0"},
                                                        {"grader_flags", ""}}},
                                          0);
        write_file(root / "problem.yaml", "type: scoring\n");
        Languages languages;
        Diagnostics errors;
        const Problem problem = formats::load_folder(root, {languages}, errors);
        ASSERT_TRUE(errors.empty()) << round << ": " << errors.front().message;

        // As `grader merge` sees it.
        ProblemReport stored{.subtasks = problem.rules.subtasks};
        for (const TestCase& test : problem.rules.tests) stored.tests.push_back(test.name);
        write_file(root / "report.json", report::render_json(Report{.problems = {stored}}));
        const Report read = report::read_report(root / "report.json", errors).value();
        const std::vector<Subtask>& subtasks = read.problems[0].subtasks;

        for (int attempt = 0; attempt < 25; ++attempt) {
            std::map<std::string, bool> passes;
            SolutionResult result{.expectation = {.overall = {}, .groups_must_accept = true}};
            for (const std::string& test : stored.tests) {
                const bool passed = passes[test] = random.chance(100 - 2 * attempt);
                result.tests.push_back({passed ? Verdict::AC : Verdict::WA, passed ? full_credit : 0});
            }
            if (attempt % 2 == 0) forget_needless(subtasks, result);
            score(subtasks, result);
            const Graded expected = by_specification(data, passes);
            EXPECT_NEAR(to_double(result.total.score), expected.score, 1e-6) << round << " " << attempt;
            EXPECT_EQ(result.total.as_expected, expected.accepted) << round << " " << attempt;
            EXPECT_TRUE(attempt > 0 || result.total.score == result.total.max_score) << round;
        }
    }
    remove_tree(root);
}

}  // namespace
}  // namespace grader
