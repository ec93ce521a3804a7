#include "booklet/blocks.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "booklet/constraints.hpp"
#include "booklet/markdown.hpp"

namespace grader::booklet {
namespace {

bool is_checked_like_last(const Rules& rules, const Subtask& subtask) {
    const auto way = [&](const Subtask& one) {
        const TestCase& test = rules.tests[one.tests.back()];
        return std::pair(test.checker_arguments, test.threshold);
    };
    return subtask.tests.empty() || rules.subtasks.back().tests.empty() ||
           way(subtask) == way(rules.subtasks.back());
}

// Empty if the problem does not say.
Strings constraints_of_subtask(const Problem& problem, const Subtask& subtask, const Wording& say) {
    const Rules& rules = problem.rules;
    const auto condition = rules.conditions.find(subtask.name);
    if (condition != rules.conditions.end() && problem.authoring.spec) {
        Strings lines = constraints_of(condition->second, say, &*problem.authoring.spec);
        if (!lines.empty() || subtask.tests.size() < rules.tests.size()) return lines;
    }
    const auto is_sample = [&](std::size_t test) { return rules.tests[test].is_sample; };
    if (subtask.points == 0 && std::ranges::all_of(subtask.tests, is_sample))
        return {say(Phrase::only_samples)};
    const bool takes_all = &subtask == &rules.subtasks.back() || subtask.tests.size() == rules.tests.size();
    const bool are_alike = std::ranges::all_of(
        rules.subtasks, [&](const Subtask& one) { return is_checked_like_last(rules, one); });
    const bool has_own_rules =
        !subtask.validator_arguments.empty() && subtask.tests.size() < rules.tests.size();
    return takes_all && are_alike && !has_own_rules ? Strings{say(Phrase::nothing_further)} : Strings{};
}

}  // namespace

std::string time_text(Microseconds time, const Wording& say) {
    return time == second ? say(Phrase::one_second) : say(Phrase::seconds, decimal_text(time));
}

std::string memory_text(Bytes memory) {
    return memory % mib == 0 ? fmt::format("{} MiB", memory / mib) : format_size(memory);
}

std::string limits_block(const Rules& rules, const Wording& say) {
    if (rules.is_output_only()) return "";
    Strings lines;
    const auto add = [&](Phrase label, const std::string& value) {
        lines.push_back("**" + say(label) + "**: " + value);
    };
    add(Phrase::time_limit, time_text(rules.limits.time, say));
    add(Phrase::memory_limit, memory_text(rules.limits.memory));
    if (const auto* batch = std::get_if<Batch>(&rules.task)) {
        if (!batch->input_file.empty()) add(Phrase::input_file, code_span(batch->input_file));
        if (!batch->output_file.empty()) add(Phrase::output_file, code_span(batch->output_file));
    }
    return join(lines, "\\\n") + "\n";
}

std::string subtasks_block(const Problem& problem, const Wording& say, Strings& warnings) {
    const std::vector<Subtask>& subtasks = problem.rules.subtasks;
    if (subtasks.size() == 1 && problem.rules.conditions.empty()) return "";
    std::string table = fmt::format("| {} | {} | {} |\n|:-:|:-:|---|\n", say(Phrase::subtask),
                                    say(Phrase::points), say(Phrase::constraints));
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        Strings lines = constraints_of_subtask(problem, subtasks[i], say);
        if (lines.empty()) {
            lines = {markdown_text(subtasks[i].name)};
            warnings.push_back("{{subtasks}} has only the name of subtask " + in_quotes(subtasks[i].name) +
                               R"(; give it a "where", or write the table yourself)");
        }
        Strings required;
        for (const std::size_t other : subtasks[i].required) {
            if (other != i) required.push_back(std::to_string(other + 1));
        }
        if (!required.empty()) lines.push_back(say(Phrase::needs_subtasks, join(required, ", ")));
        table +=
            fmt::format("| {} | {} | {} |\n", i + 1, format_points(subtasks[i].points), join(lines, "; "));
    }
    return table;
}

std::string samples_block(const std::vector<Sample>& samples, const Wording& say) {
    Strings blocks;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto add = [&](Phrase label, const std::string& text, const char* kind) {
            blocks.push_back("#### " + say(label, i + 1) + "\n\n" + code_block(text, kind));
        };
        if (!samples[i].dialogue.empty()) {
            add(Phrase::sample_dialogue, samples[i].dialogue, "dialogue");
            continue;
        }
        add(Phrase::sample_input, samples[i].input, "input");
        add(Phrase::sample_output, samples[i].answer, "output");
    }
    return join(blocks, "\n");
}

}  // namespace grader::booklet
