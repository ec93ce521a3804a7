#include "export/checking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sources/text.hpp"

namespace grader::exporting {
namespace {

// Going by its source. Should that mislead, the adapter turns a partial score into a judge error.
bool seems_to_give_scores(const Portable& program, const Checker& checker) {
    if (checker.protocol >= Protocol::cms) return true;
    return std::ranges::any_of(program.files, [&](const auto& file) {
        const auto& [name, text] = file;

        if (Path(name).filename() == "testlib.h") return false;
        if (checker.protocol == Protocol::kattis) return contains_text(text, "score");
        if (checker.is_hydros && contains_any(text, {"score(", "status("})) return true;
        const std::set<std::string> names = sources::outline_of(text, program.language.syntax).mentions;
        return names.contains("_pc") || names.contains("_points") ||
               contains_any(text, {"quitp", "\"points", "'points", "partially correct"});
    });
}

Strings comparison_arguments(const Comparison& rule) {
    Strings words{Comparison::mode_names[static_cast<int>(rule.mode)]};
    if (rule.ignore_case) words.emplace_back("ignore-case");
    if (rule.exact_spaces) words.emplace_back("exact-spaces");
    if (rule.exact_integers) words.emplace_back("exact-integers");
    if (rule.keeps_byte_order_mark) words.emplace_back("keep-byte-order-mark");
    if (rule.absolute_tolerance) words.push_back(fmt::format("absolute={:.18g}", *rule.absolute_tolerance));
    if (rule.relative_tolerance) words.push_back(fmt::format("relative={:.18g}", *rule.relative_tolerance));
    return words;
}

std::string c_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || letter == '?') quoted += '\\';
        const bool is_plain = letter >= ' ' && letter <= '~';
        quoted +=
            is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return quoted + "\"";
}

}  // namespace

Checking::Checking(Draft& draft) : draft_(draft) {
    const auto add = [&](const Checker& checker, bool is_interactor) {
        const auto program = portable_tool(draft, checker.program);
        if (!program) return;
        const bool gives_scores = seems_to_give_scores(*program, checker);
        if (checker.is_hydros && gives_scores)
            return draft.refuse("the ways in which Hydro's checkers score");
        stages_.push_back({*program, &checker, is_interactor, gives_scores});
    };
    if (const Checker* interactor = draft.rules.interactor()) add(*interactor, true);
    for (const Checker& checker : draft.rules.checkers) add(checker, false);
    if (stages_.empty()) stages_.push_back({shipped_program("compare.cpp")});
}

const Comparison& Checking::comparison(std::size_t test) const {
    return draft_.rules.comparison_for(draft_.rules.tests[test]);
}

bool Checking::may_be_partial(std::size_t test) const {
    const TestCase& settings = draft_.rules.tests[test];
    if (draft_.denies_partial_credit || settings.threshold || settings.score_use == ScoreUse::forbidden)
        return false;
    return std::ranges::any_of(stages_, [&](const Stage& stage) {
        if (stage.checker == nullptr) return false;
        if (settings.score_use == ScoreUse::ignored && stage.checker->protocol == Protocol::kattis)
            return false;
        return stage.gives_scores || (settings.default_score && settings.default_score != settings.max_score);
    });
}

bool Checking::may_be_partial(const Indexes& tests) const {
    return std::ranges::any_of(tests, [&](std::size_t test) { return may_be_partial(test); });
}

Strings Checking::arguments(std::size_t test) const {
    return stages_.front().checker == nullptr ? comparison_arguments(comparison(test))
                                              : draft_.rules.tests[test].checker_arguments;
}

std::string Checking::scores_of(std::size_t test) const {
    const TestCase& settings = draft_.rules.tests[test];
    const Checker* first = stages_.front().checker;
    if (first == nullptr) return "ALL_OR_NOTHING";
    if (settings.threshold) return "THRESHOLD";
    if (settings.score_use == ScoreUse::forbidden && std::ranges::any_of(stages_, &Stage::gives_scores))
        return "FORBIDDEN";
    if (settings.score_use == ScoreUse::ignored && first->protocol == Protocol::kattis) return "IGNORED";
    if (!may_be_partial(test)) return "ALL_OR_NOTHING";
    if (settings.score_use != ScoreUse::shared) return "BOUNDED";
    return draft_.is_legacy() ? "UNBOUNDED" : "CAPPED";
}

std::string Checking::add_way(std::size_t test, const std::string& name, std::optional<Points> points) {
    const TestCase& settings = draft_.rules.tests[test];
    const bool has_scores = std::ranges::any_of(stages_, &Stage::gives_scores) || may_be_partial(test);
    const auto only = std::ranges::find_if(stages_, [&](const Stage& stage) {
        return draft_.rules.checkers.size() > 1 && stage.checker != nullptr &&
               stage.checker->program.name == settings.only_checker;
    });
    Strings words = transformed(arguments(test), c_string);
    most_arguments_ = std::max(most_arguments_, words.size());
    words.emplace_back("NULL");
    const std::string row = fmt::format(
        "ADAPTER_{}, {}, {}, {}, {}, {{{}}}", scores_of(test),
        settings.threshold.value_or(has_scores ? settings.max_score.value_or(-1) : -1),
        has_scores ? settings.default_score.value_or(-1) : -1, points ? decimal_text(*points) : "-1",
        only != stages_.end() ? only - stages_.begin() : -1, join(words, ", "));
    std::string& known = ways_[row];
    if (known.empty()) known = way_names_.take(name);
    return known;
}

std::string Checking::adapter(const std::string& host, const Strings& commands) const {
    constexpr const char* protocols[] = {"TESTLIB", "KATTIS", "CMS"};
    Strings stages;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        const Checker* checker = stages_[i].checker;
        stages.push_back(
            fmt::format("{{ADAPTER_{}, {:d}, {}, {}}}",
                        checker != nullptr ? protocols[static_cast<int>(checker->protocol)] : "COMPARISON",
                        stages_[i].is_interactor, checker != nullptr ? checker->max_score : 1,
                        commands[i].empty() ? "NULL" : c_string(commands[i])));
    }
    Strings ways;
    for (const auto& [row, name] : ways_)
        ways.push_back(fmt::format("{{{}, {}}}", c_string(ways_.size() > 1 ? name : ""), row));
    return fmt::format(
        "#define ADAPTER_HOST ADAPTER_FOR_{}\n#define ADAPTER_IS_LINKED {:d}\n#define ADAPTER_IS_MANAGER "
        "{:d}\n#define ADAPTER_MOST_ARGUMENTS "
        "{}\n"
        "#define ADAPTER_STAGES \\\n    {}\n#define ADAPTER_WAYS \\\n    {}\n\n{}",
        host, contains(commands, ""), host == "CMS_MANAGER", most_arguments_, join(stages, ", \\\n    "),
        join(ways, ", \\\n    "), shipped_source("adapter.c"));
}

}  // namespace grader::exporting
