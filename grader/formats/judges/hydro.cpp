#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "formats/folders/test_folder.hpp"
#include "formats/judges/listed_tests.hpp"

namespace grader::formats {
namespace {

using HydroUnits = std::map<std::string, long double>;

// Hydro gives what is left of the total to those without a score, in whole points, and the odd ones to the
// last.
void share_the_rest(std::vector<Points>& scores, Points total) {
    Points sharers = std::ranges::count(scores, 0);
    Points left = std::max<Points>(total - std::accumulate(scores.begin(), scores.end(), Points{0}), 0);
    for (Points& score : scores) {
        if (score == 0) left -= score = left / one_point / sharers-- * one_point;
    }
}

class HydroReader : public ListedTests {
public:
    using ListedTests::ListedTests;

    void read() {
        nodes_.warner.object(
            top_, {"type", "time", "memory", "filename", "checker_type", "checker", "interactor", "cases",
                   "subtasks", "detail", "validator", "langs", "judge_extra_files", "user_extra_files",
                   "multi_pass", "redirect", "time_limit_rate", "memory_limit_rate"});
        for (const char* key : {"user_extra_files", "multi_pass", "redirect"}) refuse_key(top_, key);
        read_languages();
        read_task();
        read_checker();
        refuse_what_judges_would_miss();
        read_groups();
        score_groups();
        finish();
    }

private:
    struct Group {
        const Node* node = nullptr;  // null if the tests' names imply it
        Subtask subtask;
        std::vector<TestCase> tests;
        std::vector<Points> scores;  // of its tests; 0 where none is stated
    };

    static const Node* file_of(const Node* program) {
        return program != nullptr && program->kind == Node::Kind::object ? program->find("file") : program;
    }

    // Hydro calls a language by a key such as cc or cc.cc17o2.
    void read_languages() {
        static const std::map<std::string, Strings> names{
            {"cc", {"cpp"}},    {"pas", {"pascal"}}, {"py", {"python", "pypy"}}, {"py3", {"python", "pypy"}},
            {"rs", {"rust"}},   {"hs", {"haskell"}}, {"js", {"javascript"}},     {"rb", {"ruby"}},
            {"cs", {"csharp"}}, {"kt", {"kotlin"}}};
        for (const std::string& key : nodes_.words(top_.find("langs"))) {
            const std::string family = key.substr(0, key.find('.'));
            for (const std::string& name : names.contains(family) ? names.at(family) : Strings{family})
                add_new(rules.allowed_languages, name);
        }
        for (const char* key : {"time_limit_rate", "memory_limit_rate"}) {
            const auto is_neutral = [](const Node& rate) { return parse_decimal(rate.text) == 1; };
            if (!std::ranges::all_of(nodes_.members(top_.find(key)), is_neutral)) refuse_key(top_, key);
        }
    }

    // Hydro gives a checker or interactor more than the grader does.
    void refuse_what_judges_would_miss() {
        for (const ProgramInRole& judge : rules.judging_programs()) {
            const auto refuse = [&](const Node& at, const std::string& what) {
                const std::string reason =
                    fmt::format("the {} needs {}, which is not supported", judge.role, what);
                rules.checkers.empty() ? nodes_.error(at, reason) : refuse_checker(at, reason);
            };
            const Path& source = judge.program.file;
            if (file_mentions(source,
                              {"HYDRO_T", "HYDRO_M", "HYDRO_USER", "HYDRO_LANG", "user_code", "\"code\""}))
                refuse(top_, "the solution's source or Hydro's variables");
            const std::string text = text_or_empty(source);
            for (const Node& file : nodes_.list(top_.find("judge_extra_files"))) {
                if (!lowercase_extension(file.text).starts_with(".h") && contains_text(text, file.text))
                    refuse(file, "the file " + in_quotes(file.text));
            }
        }
    }

    void read_task() {
        const std::string type = nodes_.string(top_.find("type")).value_or("default");
        const std::string name = nodes_.string(top_.find("filename")).value_or("");
        if (type == "interactive") {
            rules.task = Interactive{
                {.program = program_named(file_of(nodes_.required(top_, "interactor"))), .is_hydros = true}};
        } else if (type != "default") {
            nodes_.error(*top_.find("type"),
                         "problems of the type " + in_quotes(type) + " are not supported");
        } else if (!name.empty() && !nodes_.file_name(top_.find("filename")).empty()) {
            rules.task = Batch{name + ".in", name + ".out"};
        }
    }

    void read_checker() {
        const std::string type = nodes_.string(top_.find("checker_type")).value_or("default");
        if (type == "default" || rules.interactor() != nullptr) return;
        if (type == "strict") {
            rules.comparison.mode = Comparison::Mode::exact;
            return;
        }
        static const std::map<std::string, Protocol> protocols{
            {"testlib", Protocol::testlib}, {"kattis", Protocol::kattis}, {"hustoj", Protocol::hustoj},
            {"qduoj", Protocol::qduoj},     {"lemon", Protocol::lemon},   {"syzoj", Protocol::syzoj}};
        if (!protocols.contains(type)) return refuse_checker(*top_.find("checker_type"));
        const Node* file = file_of(nodes_.required(top_, "checker"));
        if (file == nullptr) return;
        // A name without a dot is one of testlib's standard checkers.
        if (file->text == "wcmp") {
            rules.comparison.mode = Comparison::Mode::tokens;
        } else if (!contains(file->text, '.')) {
            refuse_checker(*file);
        } else {
            rules.checkers = {
                {.program = program_named(file), .protocol = protocols.at(type), .is_hydros = true}};
        }
    }

    // The innermost of a test, its subtask and the file that states it.
    std::int64_t read_amount(const Node* test, const Node* subtask, const char* key, const HydroUnits& units,
                             std::int64_t max) {
        const Node* node = find_inherited({test, subtask, &top_}, key);
        if (node == nullptr) return 0;
        const std::string text = lowercase(node->text);
        const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
        const auto unit = units.find(text.substr(end));
        const long double amount =
            unit == units.end() ? 0 : parse_decimal(text.substr(0, end)).value_or(0) * unit->second;
        if (amount >= 1 && amount <= static_cast<long double>(max)) return std::llround(amount);
        nodes_.wrong_kind(*node, "a limit such as 1s, 500ms or 256m");
        return 0;
    }

    void add_test(Group& group, const Path& input, const Path& answer, const Node* node) {
        static const HydroUnits time_units{
            {"", millisecond}, {"s", second}, {"ms", millisecond}, {"m", millisecond}, {"us", 1}};
        static const HydroUnits size_units{{"", mib},   {"k", kib}, {"kb", kib}, {"m", mib},
                                           {"mb", mib}, {"g", gib}, {"gb", gib}};
        const Microseconds time = read_amount(node, group.node, "time", time_units, max_time_limit);
        const Bytes memory = read_amount(node, group.node, "memory", size_units, max_memory_limit);
        group.tests.push_back(
            {.input = input,
             .answer = answer,
             .limits = {time > 0 ? time : second, memory > 0 ? (memory + mib - 1) / mib * mib : 256 * mib}});
        group.scores.push_back(score_of(node));
    }

    Points score_of(const Node* owner) {
        return std::llround(nodes_.number(find_inherited({owner}, "score"), 0, 1e6).value_or(0) * one_point);
    }

    void add_cases(Group& group, const Node* cases) {
        for (const Node& test : nodes_.list(cases)) {
            if (test.kind != Node::Kind::object) return nodes_.wrong_kind(test, "an input and an output");
            const Path input = data_named(test.find("input"));
            add_test(group, input, data_named(test.find("output")), &test);
        }
    }

    void read_groups() {
        if (!nodes_.list(top_.find("cases")).empty())
            return add_cases(groups_[1] = {.subtask = {.scoring = Scoring::sum}}, top_.find("cases"));
        for (const Node& node : nodes_.list(top_.find("subtasks"))) {
            if (groups_.size() > max_subtasks) break;
            nodes_.warner.object(node, {"id", "score", "type", "time", "memory", "if", "cases"});
            const auto id = nodes_.integer(node.find("id"), 0, INT32_MAX).value_or(std::ssize(groups_) + 1);
            if (groups_.contains(id)) nodes_.error(node, fmt::format("there is already a subtask {}", id));
            Group& group = groups_[id] = {.node = &node};
            const auto scoring = parse_scoring(nodes_.string(node.find("type")).value_or("min"));
            if (!scoring || scoring == Scoring::product)
                nodes_.wrong_kind(*node.find("type"), "min, max or sum");
            group.subtask.scoring = scoring.value_or(Scoring::min);
            add_cases(group, node.find("cases"));
        }
        if (std::ranges::all_of(groups_, [](const auto& one) { return one.second.tests.empty(); }))
            group_by_names();
    }

    // sum2-5.in is in subtask 2, which pays only as a whole. sum5.in is in subtask 1, and pays by itself.
    void group_by_names() {
        for (const TestCase& test : find_tests(folders_.front(), Naming::any, errors)) {
            const auto last = split_last_number(test.name);
            if (contains(test.name, '/') || (!last && !is_digit(test.name.front()))) continue;
            const bool is_joined = last && (last->before.ends_with('-') || last->before.ends_with('_'));
            const auto outer =
                is_joined ? split_last_number(last->before.substr(0, last->before.size() - 1)) : std::nullopt;
            const Group implied{.subtask = {.scoring = outer ? Scoring::min : Scoring::sum}};
            add_test(groups_.try_emplace(outer ? outer->number : 1, implied).first->second, test.input,
                     test.answer, nullptr);
        }
    }

    void score_group(Group& group, Points points) {
        Subtask& subtask = group.subtask;
        subtask.points = points;
        if (group.scores.empty()) return;
        if (subtask.scoring == Scoring::sum) {
            share_the_rest(group.scores, points);
            subtask.weights = group.scores;
            subtask.points = std::accumulate(group.scores.begin(), group.scores.end(), Points{0});
            return;
        }
        std::ranges::replace(group.scores, Points{0}, points);
        const auto [least, most] = std::ranges::minmax_element(group.scores);
        subtask.points = subtask.scoring == Scoring::min ? std::min(points, *least) : *most;
        if (subtask.scoring == Scoring::max && *least != *most)
            nodes_.error(*group.node, "tests with different scores in a max subtask are not supported");
    }

    // A checker gives points out of the test's, so a test that two subtasks value differently is two tests.
    void list_tests(Group& group) {
        Subtask& subtask = group.subtask;
        const auto is_whole = [&](Points score) { return score == subtask.points; };
        const bool parts_add_up =
            subtask.scoring != Scoring::min || std::ranges::all_of(group.scores, is_whole);
        for (std::size_t i = 0; i < group.tests.size(); ++i) {
            TestCase& test = group.tests[i];
            if (!rules.judging_programs().empty()) {
                test.max_score = to_double(group.scores[i]);
                if (!parts_add_up) test.score_use = ScoreUse::forbidden;
            }
            subtask.tests.push_back(add(std::move(test)));
        }
    }

    void score_groups() {
        auto points = transformed(groups_, [&](const auto& entry) { return score_of(entry.second.node); });
        share_the_rest(points, 100 * one_point);
        for (auto& [id, group] : groups_) {
            group.subtask.name = std::to_string(id);
            score_group(group, points[rules.subtasks.size()]);
            list_tests(group);
            for (const Node* wanted : nodes_.one_or_more(find_inherited({group.node}, "if"))) {
                const auto other = groups_.find(parse_integer(wanted->text).value_or(-1));
                if (other == groups_.end()) {
                    nodes_.warner.error(*wanted, "there is no subtask " + in_quotes(wanted->text));
                } else {
                    group.subtask.required.push_back(
                        static_cast<std::size_t>(std::distance(groups_.begin(), other)));
                }
            }
            rules.subtasks.push_back(group.subtask);
        }
    }

    std::map<std::int64_t, Group> groups_;  // by their ids
};

}  // namespace

std::optional<Path> hydro_settings_in(const Path& folder) {
    for (const char* name : {"config.yaml", "config.yml", "testdata/config.yaml"}) {
        if (!is_file(folder / name)) continue;
        Diagnostics errors;
        Diagnostics ignored;
        const Node root = read_yaml(folder / name, errors, ignored);
        for (const char* key : {"time", "memory", "subtasks", "cases", "checker_type", "filename",
                                "interactor", "time_limit_rate", "user_extra_files"}) {
            if (!errors.empty() || root.find(key) != nullptr) return folder / name;
        }
    }
    return std::nullopt;
}

void load_hydro(PackageReader& package, const Path& settings) {
    HydroReader(package, settings).read();
}

}  // namespace grader::formats
