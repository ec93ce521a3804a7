#include "judge/hot_lines.hpp"

#include <algorithm>
#include <map>

#include "embedded/native_sampler.hpp"
#include "embedded/python_sampler.hpp"
#include "judge/diagnose.hpp"
#include "judge/tasks/tasks.hpp"

namespace grader::judge {
namespace {

constexpr Microseconds longest_sampling = 2 * second;
constexpr std::size_t max_hot_lines = 3;
constexpr int least_hot_percent = 10;

std::optional<Executable> build_with_sampler(Worker& worker, Program program) {
    const Language* language = language_named(worker.context.builder.languages(), program.language);
    if (language == nullptr || language->extensions.empty()) return std::nullopt;
    if (language->syntax == Syntax::python && language->run.back() == "{source}") {
        Executable built = worker.build(program, Author::contestant);
        if (!built.ready()) return std::nullopt;
        built.arguments.insert(built.arguments.end() - 1, {"-c", std::string(embedded::python_sampler)});
        return built;
    }
    if (language->syntax != Syntax::c) return std::nullopt;
    const Path sampler = program.file.parent_path() / ("grader-sampler" + language->extensions.front());
    program.supplied_files[sampler] = embedded::native_sampler;
    program.extra_sources.push_back(sampler);
    append(program.flags, {"-g1", "-fsanitize=vla-bound"});
    Executable built = worker.build(program, Author::contestant);
    std::erase_if(built.source_names,
                  [&](const auto& names) { return names.second == display_path(sampler); });
    return built.ready() ? std::optional(built) : std::nullopt;
}

// A sample is a line of "@sample", a weight, and FILE:LINE for each frame from the innermost, with tabs
// between.
std::vector<HotLine> read_samples(const std::string& errors, const Executable& built) {
    std::map<std::pair<std::string, int>, std::int64_t> weights;
    std::int64_t total = 0;
    for (const std::string& line : split_lines(errors)) {
        const Strings parts = split(line, '\t');
        const auto weight =
            parts.size() > 1 && parts[0] == "@sample" ? parse_integer(parts[1]) : std::nullopt;
        if (!weight || *weight <= 0 || *weight > 1000 * second) continue;
        total += *weight;
        if (const Place place = first_own_place(line, built); place.line > 0)
            weights[{place.file, place.line}] += *weight;
    }
    std::vector<HotLine> lines;
    for (const auto& [key, weight] : weights) {
        const Place place{key.first, key.second};
        const auto percent = static_cast<int>(100 * weight / total);
        if (percent >= least_hot_percent) lines.push_back({place, source_line_at(place), percent});
    }
    std::ranges::stable_sort(lines, std::greater(), &HotLine::percent);
    lines.resize(std::min(lines.size(), max_hot_lines));
    return lines;
}

}  // namespace

std::vector<HotLine> find_hot_lines(Worker& worker, const Rules& rules, const Program& program,
                                    const Case& test) {
    std::optional<Executable> built = build_with_sampler(worker, program);
    if (!built) return {};
    Limits limits = limits_for(rules, *built, test.answer.size(), test.settings.limits);
    const Microseconds duration = std::min(limits.time * 9 / 10, longest_sampling);
    built->environment.push_back("GRADER_SAMPLE_US=" + std::to_string(duration));
    built->is_debug = true;
    limits.time = duration + second;
    limits.memory += 256 * mib;
    return read_samples(
        run_task(worker, {rules, *built, test, limits, Repeats::none}).run.outcome.error_output, *built);
}

}  // namespace grader::judge
