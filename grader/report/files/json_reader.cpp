#include "report/files/json.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <limits>
#include <map>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "report/files/json_fields.hpp"

namespace grader::report {
namespace {

// Unlike the writer's, it finds a key without a search.
using Parsed = nlohmann::json;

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

Parsed parse_report(const Path& file) {
    std::string text;
    ShapeCheck shape;
    const Repairs repairs = clean_text(Data::from_file(file), [&](std::string_view part) {
        shape.add(part);
        text += part;
    });
    if (repairs.undecodable) text.clear();
    InterruptibleText buffer(text);
    std::istream stream(&buffer);
    return Parsed::parse(stream);
}

}  // namespace

namespace json_values {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) throw Malformed(otherwise);
}

template <typename Enum>
Enum known(const std::optional<Enum>& value, const Parsed& name) {
    if (!value) throw Malformed("unknown name " + in_quotes(name.get<std::string>()));
    return *value;
}

// Fills in the fields of one object.
class FieldReader {
public:
    explicit FieldReader(const Parsed& object) : object_(object) {}

    void operator()(const char* key, auto&& value) { read(object_.at(key), value); }
    void optional(const char* key, auto&& value) {
        if (object_.contains(key)) (*this)(key, value);
    }
    void when(bool /*was_written*/, const char* key, auto&& value) { optional(key, value); }
    void derived(const char* /*key*/, const auto& /*value*/) {}

    template <typename Value>
    static void read(const Parsed& json, Value& value) {
        if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, bool>) {
            value = json.get<Value>();
        } else if constexpr (std::is_same_v<Value, Verdict>) {
            value = known(parse_verdict(json.get<std::string>()), json);
        } else if constexpr (std::is_same_v<Value, Scoring>) {
            value = known(parse_scoring(json.get<std::string>()), json);
        } else if constexpr (std::is_same_v<Value, RawScore>) {
            // The nearest double is not what the scorer printed, but its shortest digits are.
            const auto score = parse_decimal(json.is_number() ? json.dump() : "");
            require(score.has_value(), "a score is not a number");
            value = score.value_or(0);
        } else if constexpr (std::is_floating_point_v<Value>) {
            scaled(json, one_point);
            value = json.get<Value>();
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(scaled(
                json, 1, std::min<double>(2e18, static_cast<double>(std::numeric_limits<Value>::max()))));
        } else if constexpr (requires { value.names; }) {
            const auto index = static_cast<std::size_t>(
                std::ranges::find(value.names, json.get<std::string>()) - value.names.begin());
            value.value = static_cast<std::decay_t<decltype(value.value)>>(
                known(index < value.names.size() ? std::optional(index) : std::nullopt, json));
        } else if constexpr (requires { value.unit; }) {
            const bool is_negative = value.is_signed && json.get<double>() < 0;
            value.value = is_negative ? -scaled(-json.get<double>(), value.unit)
                                      : scaled(json, value.unit, value.unit == full_credit ? 9.1e18 : 2e18);
        } else if constexpr (requires { value.has_value(); }) {
            read(json, value.emplace());
        } else if constexpr (requires { value.begin(); }) {
            require(json.is_array(), "a list is missing");
            value.clear();
            for (const Parsed& item : json) read(item, value.emplace_back());
        } else {
            FieldReader members(json);
            fields(members, value);
        }
    }

private:
    static std::int64_t scaled(const Parsed& number, std::int64_t unit, double max = 2e18) {
        const double value = number.get<double>() * static_cast<double>(unit);
        require(value >= 0 && value < max, "a number is out of range");
        return std::llround(value);
    }

    const Parsed& object_;
};

void require_below(const Indexes& indexes, std::size_t size) {
    require(std::ranges::all_of(indexes, [&](std::size_t index) { return index < size; }),
            "an index is out of range");
}

void check_problem(const ProblemReport& problem) {
    require_below(problem.hidden_tests, problem.tests.size());
    require(!problem.rounding || problem.rounding->decimals <= max_decimals, "a number is out of range");
    require(!problem.subtasks.empty(), "a problem has no subtasks");
    if (problem.subtasks.size() > max_subtasks)
        throw Malformed("more than the limit of " + count_of(max_subtasks, "subtask"));
    for (const Subtask& subtask : problem.subtasks) {
        require_below(subtask.tests, problem.tests.size());
        require_below(subtask.required, problem.subtasks.size());
        require(subtask.weights.empty() || subtask.weights.size() == subtask.tests.size(),
                "weights do not fit the tests");
        for (const TestGroup& group : subtask.groups)
            require(group.first_test < group.end_test && group.end_test <= problem.tests.size(),
                    "a group does not fit the tests");
    }
}

TestResult test_from(const Parsed& json) {
    TestResult test;
    FieldReader::read(json, test);
    if (!test.input_size || (test.verdict == Verdict::AC && !json.contains("stderr"))) return test;
    const auto evidence = std::make_shared<Evidence>();
    FieldReader::read(json, *evidence);
    for (Excerpt* excerpt : {&evidence->expected, &evidence->found}) excerpt->marker %= kib;
    test.evidence = evidence;
    return test;
}

SolutionResult result_from(const Parsed& json, const ProblemReport& problem) {
    SolutionResult result{.tests = std::vector<TestResult>(problem.tests.size(), {.selected = false})};
    FieldReader::read(json, result);
    FieldReader::read(json.at("subtasks"), result.subtasks);
    (result.total.verdict == Verdict::CE ? result.compile_error : result.not_judged) =
        json.value("message", "");
    const std::size_t expected = result.expectation.subtasks.size();
    require(expected == 0 || expected == problem.subtasks.size(), "an expectation does not fit the subtasks");
    require(result.subtasks.size() == problem.subtasks.size(),
            "a result does not fit its problem's subtasks");
    for (const TestRule& rule : result.expectation.rules) require_below(rule.tests, problem.tests.size());
    // Results list their tests in the problem's order.
    std::size_t index = 0;
    for (const Parsed& test : json.at("tests")) {
        while (index < problem.tests.size() && problem.tests[index] != test.at("name").get<std::string>())
            ++index;
        require(index < problem.tests.size(), "a result has a test that its problem lacks");
        result.tests[index++] = test_from(test);
    }
    return result;
}

Report report_from(const Parsed& json) {
    require(json.at("version") == 1, "its version is not 1");
    Report report;
    FieldReader::read(json, report);
    const Shard shard = report.shard.value_or(Shard{1, 1});
    require(shard.index >= 1 && shard.index <= shard.count && shard.count <= max_shards,
            "its shard's number is out of range");
    for (const Parsed& standing : json.value("standings", Parsed::array())) {
        if (standing.contains("withheld"))
            report.withheld_marks[{standing.value("student", ""), standing.value("id", "")}] =
                standing.value("withheld", "");
    }
    std::map<std::string, ProblemReport*> by_name;
    for (ProblemReport& problem : report.problems) check_problem(*(by_name[problem.name] = &problem));
    const auto problem_of = [&](const Parsed& result) -> ProblemReport& {
        const auto found = by_name.find(result.at("problem").get<std::string>());
        require(found != by_name.end(), "a result is for a problem that is not described");
        return *found->second;
    };
    std::size_t test_results = 0;
    for (const Parsed& result : json.at("results")) test_results += problem_of(result).tests.size();
    if (test_results > max_test_results)
        throw Malformed("more than the limit of " + count_of(max_test_results, "test result"));
    for (const Parsed& result : json.at("results")) {
        throw_if_interrupted();
        problem_of(result).results.push_back(result_from(result, problem_of(result)));
    }
    return report;
}

}  // namespace
}  // namespace json_values

std::optional<Report> read_report(const Path& file, Diagnostics& errors) {
    std::string cause;
    if (const auto reason = why_unreadable(file, max_report_size)) {
        errors.push_back({{file}, *reason});
        return std::nullopt;
    }
    try {
        return json_values::report_from(parse_report(file));
    } catch (const Parsed::exception& error) {
        cause = error.what();
        cause.erase(0, cause.find("] ") + 2);
    } catch (const Malformed& error) {
        cause = error.what();
    }
    errors.push_back({{file}, "not a JSON report of grader run: " + clip(cause, 200)});
    return std::nullopt;
}

}  // namespace grader::report
