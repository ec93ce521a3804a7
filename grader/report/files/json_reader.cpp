#include "report/files/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"

namespace grader::report {
namespace {

using Json = nlohmann::json;

constexpr Bytes max_report_size = gib;
constexpr std::size_t max_report_nesting = 32;
constexpr std::size_t max_list_size = 1'000'000;
constexpr std::size_t max_test_results = 20'000'000;  // also of the tests that were left out

struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Sees the text as it is read, so that what is past a limit is refused before any tree is built.
class ShapeCheck {
public:
    void add(std::string_view text) {
        throw_if_interrupted();
        for (const char *at = text.data(), *end = at + text.size(); at != end; ++at) {
            if (in_string_) {
                in_string_ = is_escaped_ || *at != '"';
                is_escaped_ = !is_escaped_ && *at == '\\';
            } else if (*at == '"') {
                in_string_ = true;
            } else if (*at == '[' || *at == '{') {
                if (++depth_ > max_report_nesting) throw Malformed("it is nested too deeply");
                sizes_[depth_] = 1;
            } else if ((*at == ']' || *at == '}') && depth_ > 0) {
                --depth_;
            } else if (*at == ',' && ++sizes_[depth_] > max_list_size) {
                throw Malformed("a list has more than the limit of " + count_of(max_list_size, "item"));
            }
        }
    }

private:
    std::size_t sizes_[max_report_nesting + 1] = {};
    std::size_t depth_ = 0;
    bool in_string_ = false;
    bool is_escaped_ = false;
};

// Hands the parser a piece at a time, since it would not notice Ctrl-C by itself.
class InterruptibleText : public std::streambuf {
public:
    explicit InterruptibleText(std::string& text) : end_(text.data() + text.size()) {
        setg(text.data(), text.data(), text.data());
    }

protected:
    int_type underflow() override {
        throw_if_interrupted();
        if (egptr() == end_) return traits_type::eof();
        setg(egptr(), egptr(), egptr() + std::min<std::ptrdiff_t>(end_ - egptr(), 64 * kib));
        return traits_type::to_int_type(*gptr());
    }

private:
    char* end_;
};

Json parse_report(const Path& file) {
    std::string text;
    ShapeCheck shape;
    const Repairs repairs = clean_text(Data::from_file(file), [&](std::string_view part) {
        shape.add(part);
        text += part;
    });
    if (repairs.undecodable) text.clear();
    InterruptibleText buffer(text);
    std::istream stream(&buffer);
    return Json::parse(stream);
}

const Json& list(const Json& object, const char* key) {
    static const Json none = Json::array();
    if (!object.contains(key)) return none;
    if (!object.at(key).is_array()) throw Malformed(in_quotes(key) + " is not a list");
    return object.at(key);
}

std::int64_t scaled(const Json& number, double unit, double max = 2e18) {
    const double value = number.get<double>() * unit;
    if (!(value >= 0 && value < max)) throw Malformed("a number is out of range");
    return std::llround(value);
}

Verdict verdict_from(const Json& name) {
    const auto verdict = parse_verdict(name.get<std::string>());
    if (!verdict) throw Malformed("unknown verdict " + in_quotes(name.get<std::string>()));
    return *verdict;
}

Verdicts verdicts_from(const Json& names) {
    Verdicts verdicts;
    for (const Json& name : names) verdicts.push_back(verdict_from(name));
    return verdicts;
}

Indexes indexes_from(const Json& numbers, std::size_t size) {
    Indexes indexes;
    for (const Json& number : numbers) {
        if (indexes.emplace_back(number.get<std::size_t>()) >= size)
            throw Malformed("an index is out of range");
    }
    return indexes;
}

Excerpt excerpt_from(const Json& json) {
    return {scaled(json.at("first_line"), 1),
            json.at("lines").get<Strings>(),
            scaled(json.at("line"), 1),
            scaled(json.at("column"), 1),
            static_cast<std::size_t>(scaled(json.at("marker"), 1)) % 1024,
            json.at("reaches_end").get<bool>()};
}

TestResult test_from(const Json& json) {
    TestResult test{.verdict = verdict_from(json.at("verdict")),
                    .credit = scaled(json.at("credit"), full_credit, 9.1e18),
                    .time = scaled(json.at("time_ms"), millisecond),
                    .wall_time = scaled(json.at("wall_ms"), millisecond),
                    .memory = scaled(json.at("memory_kib"), kib),
                    .message = json.at("message").get<std::string>(),
                    .cached = json.value("cached", false)};
    if (!json.contains("input_bytes")) return test;
    test.input_size = scaled(json.at("input_bytes"), 1);
    if (test.verdict == Verdict::AC && !json.contains("stderr")) return test;
    Evidence evidence{.input = json.value("input", ""),
                      .input_size = *test.input_size,
                      .error_output = json.value("stderr", ""),
                      .dialogue = json.value("dialogue", ""),
                      .output = json.value("output", "")};
    if (json.contains("found")) {
        evidence.expected = excerpt_from(json.at("expected"));
        evidence.found = excerpt_from(json.at("found"));
    }
    if (json.contains("diagnosis")) {
        const Json& found = json.at("diagnosis");
        evidence.diagnosis = {found.value("cause", ""),
                              {found.value("file", ""), found.value("line", 0)},
                              found.value("source", "")};
    }
    test.evidence = std::make_shared<Evidence>(std::move(evidence));
    return test;
}

Tally tally_from(const Json& json) {
    return {.verdict = verdict_from(json.at("verdict")),
            .score = scaled(json.at("score"), one_point),
            .max_score = scaled(json.at("max_score"), one_point),
            .time = scaled(json.at("time_ms"), millisecond),
            .complete = json.value("complete", true)};
}

Expectation expectation_from(const Json& json, const ProblemReport& problem) {
    Expectation expectation{.is_stated = json.at("stated").get<bool>(),
                            .overall = verdicts_from(list(json, "overall"))};
    for (const Json& allowed : list(json, "subtasks")) expectation.subtasks.push_back(verdicts_from(allowed));
    if (!expectation.subtasks.empty() && expectation.subtasks.size() != problem.subtasks.size())
        throw Malformed("an expectation does not fit the subtasks");
    for (const Json& rule : list(json, "rules")) {
        expectation.rules.push_back({rule.value("scope", ""),
                                     indexes_from(list(rule, "tests"), problem.tests.size()),
                                     verdicts_from(list(rule, "permitted")),
                                     verdicts_from(list(rule, "required")), rule.value("message", "")});
    }
    for (const Json& range : list(json, "subtask_scores")) {
        expectation.subtask_scores.push_back({range.value("subtask", ""), scaled(range.at("min"), one_point),
                                              scaled(range.at("max"), one_point)});
    }
    if (json.contains("min_score")) expectation.min_score = scaled(json.at("min_score"), one_point);
    if (json.contains("max_score")) expectation.max_score = scaled(json.at("max_score"), one_point);
    expectation.groups_must_accept = json.value("groups_must_accept", false);
    return expectation;
}

template <typename Enum, std::size_t Count>
Enum choice_from(const Json& name, const char* const (&names)[Count]) {
    const auto* found = std::find(names, names + Count, name.get<std::string>());
    if (found == names + Count) throw Malformed("unknown rule " + in_quotes(name.get<std::string>()));
    return static_cast<Enum>(found - names);
}

TestGroup group_from(const Json& json, std::size_t test_count) {
    const auto score_at = [&](const char* key) {
        scaled(json.at(key), one_point);
        return json.at(key).get<double>();
    };
    TestGroup group{json.at("name").get<std::string>(),
                    static_cast<std::size_t>(scaled(json.at("first_test"), 1)),
                    static_cast<std::size_t>(scaled(json.at("end_test"), 1)),
                    choice_from<TestGroup::Mode>(json.at("mode"), group_mode_names),
                    choice_from<TestGroup::Accepts>(json.at("accepts"), group_acceptance_names),
                    json.at("stops_at_failure").get<bool>(),
                    json.at("ignored").get<bool>(),
                    score_at("test_score"),
                    score_at("reject_score"),
                    score_at("min_score"),
                    score_at("max_score")};
    if (group.first_test >= group.end_test || group.end_test > test_count)
        throw Malformed("a group does not fit the tests");
    return group;
}

ProblemReport problem_from(const Json& json) {
    ProblemReport problem{
        .name = json.at("name").get<std::string>(),
        .title = json.value("title", ""),
        .limits = {scaled(json.at("time_limit_ms"), millisecond), scaled(json.at("memory_limit_mib"), mib)},
        .tests = json.at("tests").get<Strings>()};
    problem.hidden_tests = indexes_from(list(json, "hidden_tests"), problem.tests.size());
    if (json.contains("rounding")) {
        const Json& rounding = json.at("rounding");
        problem.rounding = {std::clamp(rounding.at("decimals").get<int>(), 0, max_decimals),
                            choice_from<Rounding::Mode>(rounding.at("mode"), rounding_mode_names)};
    }
    const Json& subtasks = list(json, "subtasks");
    if (subtasks.empty()) throw Malformed("a problem has no subtasks");
    if (subtasks.size() > max_subtasks)
        throw Malformed("more than the limit of " + count_of(max_subtasks, "subtask"));
    for (const Json& subtask : subtasks) {
        problem.subtasks.push_back(
            {.name = subtask.at("name").get<std::string>(),
             .points = scaled(subtask.at("points"), one_point),
             .tests = indexes_from(list(subtask, "tests"), problem.tests.size()),
             .required = indexes_from(list(subtask, "requires"), subtasks.size()),
             .scoring = parse_scoring(subtask.value("scoring", "")).value_or(Scoring::min),
             .partial_is_enough = subtask.value("partial_is_enough", false)});
        for (const Json& weight : list(subtask, "weights"))
            problem.subtasks.back().weights.push_back(scaled(weight, 1));
        for (const Json& group : list(subtask, "groups"))
            problem.subtasks.back().groups.push_back(group_from(group, problem.tests.size()));
        const Subtask& added = problem.subtasks.back();
        if (!added.weights.empty() && added.weights.size() != added.tests.size())
            throw Malformed("weights do not fit the tests");
    }
    return problem;
}

SolutionResult result_from(const Json& json, const ProblemReport& problem) {
    SolutionResult result{.name = json.at("solution").get<std::string>(),
                          .file = json.value("file", ""),
                          .student = json.value("student", ""),
                          .language = json.value("language", ""),
                          .time_limit = scaled(json.at("time_limit_ms"), millisecond),
                          .extra_memory = scaled(json.value("extra_memory_mib", Json(0)), mib),
                          .expectation = expectation_from(json.at("expectation"), problem),
                          .repeat_command = json.value("command", Strings{}),
                          .tests = std::vector<TestResult>(problem.tests.size(), {.selected = false}),
                          .student_id = json.value("student_id", ""),
                          .is_late = json.value("late", false),
                          .assumed = json.value("assumed", Strings{}),
                          .absence = choice_from<Absence>(json.value("absence", Json("none")), absence_names),
                          .total = tally_from(json)};
    (result.total.verdict == Verdict::CE ? result.compile_error : result.not_judged) =
        json.value("message", "");
    for (const Json& subtask : list(json, "subtasks")) result.subtasks.push_back(tally_from(subtask));
    if (result.subtasks.size() != problem.subtasks.size())
        throw Malformed("a result does not fit its problem's subtasks");
    // Results list their tests in the problem's order.
    std::size_t index = 0;
    for (const Json& test : list(json, "tests")) {
        while (index < problem.tests.size() && problem.tests[index] != test.at("name").get<std::string>())
            ++index;
        if (index == problem.tests.size()) throw Malformed("a result has a test that its problem lacks");
        result.tests[index++] = test_from(test);
    }
    return result;
}

Report report_from(const Json& json) {
    if (json.at("version") != 1) throw Malformed("its version is not 1");
    const Json& isolation = json.at("isolation");
    Report report{.isolation = {isolation.value("landlock", 0), isolation.value("seccomp", false),
                                isolation.value("not_enforced", Strings{})},
                  .notes = json.value("notes", Strings{}),
                  .skipped_nothing = json.value("all", false)};
    for (const Json& error : list(json, "errors")) {
        report.errors.push_back({{error.value("file", ""), error.value("line", 0), error.value("column", 0)},
                                 error.value("message", ""),
                                 error.value("detail", "")});
    }
    if (json.contains("shard")) {
        const Json& part = json.at("shard");
        const Shard shard{part.at("index").get<int>(), part.at("count").get<int>(),
                          part.at("fingerprint").get<std::string>()};
        if (shard.index < 1 || shard.index > shard.count || shard.count > max_shards)
            throw Malformed("its shard's number is out of range");
        report.shard = shard;
    }
    for (const Json& standing : list(json, "standings")) {
        if (standing.contains("withheld"))
            report.withheld_marks[{standing.value("student", ""), standing.value("id", "")}] =
                standing.value("withheld", "");
    }
    std::map<std::string, std::size_t> indexes;
    for (const Json& problem : list(json, "problems")) {
        report.problems.push_back(problem_from(problem));
        indexes[report.problems.back().name] = report.problems.size() - 1;
    }
    const auto problem_of = [&](const Json& result) -> ProblemReport& {
        const auto found = indexes.find(result.at("problem").get<std::string>());
        if (found == indexes.end()) throw Malformed("a result is for a problem that is not described");
        return report.problems.at(found->second);
    };
    std::size_t test_results = 0;
    for (const Json& result : json.at("results")) test_results += problem_of(result).tests.size();
    if (test_results > max_test_results)
        throw Malformed("more than the limit of " + count_of(max_test_results, "test result"));
    for (const Json& result : json.at("results")) {
        throw_if_interrupted();
        problem_of(result).results.push_back(result_from(result, problem_of(result)));
    }
    return report;
}

}  // namespace

std::optional<Report> read_report(const Path& file, Diagnostics& errors) {
    std::string cause;
    if (const auto reason = why_unreadable(file, max_report_size)) {
        errors.push_back({{file}, *reason});
        return std::nullopt;
    }
    try {
        return report_from(parse_report(file));
    } catch (const Json::exception& error) {
        cause = error.what();
        cause.erase(0, cause.find("] ") + 2);
    } catch (const Malformed& error) {
        cause = error.what();
    }
    errors.push_back({{file}, "not a JSON report of grader run: " + clip(cause, 200)});
    return std::nullopt;
}

}  // namespace grader::report
