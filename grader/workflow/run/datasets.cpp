#include "workflow/run/datasets.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "judge/tasks/tasks.hpp"
#include "spec/guess.hpp"
#include "spec/reader.hpp"

namespace grader::workflow {
namespace {

constexpr Bytes largest_cut_input = 2 * mib;
constexpr Microseconds slowest_cut_run = 500 * millisecond;
constexpr std::size_t shown_dataset = 4 * kib;

// Notes where each pass of the input's last loop starts, and where the last one ends.
class DatasetReader : public spec::InputReader {
public:
    using InputReader::InputReader;

    std::vector<std::size_t> bounds;

protected:
    bool goes_on(const spec::Frame& frame) override {
        const std::vector<spec::Statement>& top = description.blocks.front().statements;
        const auto last = std::find_if(top.rbegin(), top.rend(), [](const spec::Statement& one) {
            return one.type != spec::Statement::Type::require;
        });
        if (last != top.rend() && frame.loop == &*last) bounds.push_back(offset());
        return InputReader::goes_on(frame);
    }
};

struct Datasets {
    std::string input;
    std::vector<std::size_t> bounds;

    std::size_t count() const { return bounds.size() - 1; }

    // A whole input of only the first so many.
    std::string first(std::size_t kept) const {
        return (bounds.front() > 0 ? std::to_string(kept) + "\n" : "") +
               input.substr(bounds.front(), bounds[kept] - bounds.front()) + input.substr(bounds.back());
    }
};

// Datasets have nothing before them but their number.
std::optional<Datasets> cut_by(const spec::Spec& spec, const std::string& input) {
    DatasetReader reader(spec.description(), input);
    if (reader.read() || reader.bounds.size() < 3) return std::nullopt;
    const Datasets datasets{input, reader.bounds};
    const std::string_view head = trim(std::string_view(input).substr(0, datasets.bounds.front()));
    return head.empty() || head == std::to_string(datasets.count()) ? std::optional(datasets) : std::nullopt;
}

std::optional<Datasets> cut_into_datasets(const std::string& input, const std::vector<spec::Spec>& specs) {
    for (const spec::Spec& spec : specs) {
        if (auto datasets = cut_by(spec, input)) return datasets;
    }
    const spec::Guess guess = spec::guess({input});
    return guess.spec ? cut_by(*guess.spec, guess.samples.front()) : std::nullopt;
}

}  // namespace

std::optional<Dataset> find_failed_dataset(judge::Worker& worker, const Rules& rules,
                                           const build::Executable& solution, const judge::Case& test,
                                           const TestResult& failure, const std::vector<spec::Spec>& specs) {
    const bool is_crash = failure.verdict == Verdict::RE;
    if (!failure.evidence || (!is_crash && failure.evidence->found.line == 0) ||
        failure.time > slowest_cut_run || test.input.size() > largest_cut_input ||
        !std::holds_alternative<Batch>(rules.task) || rules.is_checked_while_running())
        return std::nullopt;
    const auto datasets = cut_into_datasets(with_last_newline(test.input).text(), specs);
    if (!datasets) return std::nullopt;

    const Limits limits = judge::limits_for(rules, solution, test.answer.size(), test.settings.limits);
    const auto run_first = [&](std::size_t count) {
        const judge::Case shorter{test.settings, Data::of(datasets->first(count))};
        return judge::run_task(worker, {rules, solution, shorter, limits, judge::Repeats::none});
    };
    const auto lines_of = [](const judge::SolutionRun& made) {
        return split_lines(made.output.read(0, 16 * mib));
    };
    const auto shows_failure = [&](const judge::SolutionRun& made) {
        return is_crash ? made.run.verdict == Verdict::RE
                        : std::ssize(lines_of(made)) >= failure.evidence->found.line;
    };
    const judge::SolutionRun whole = run_first(datasets->count());
    if (!shows_failure(whole)) return std::nullopt;
    const Strings all_lines = lines_of(whole);
    std::size_t passing = 0;
    std::size_t failing = datasets->count();
    while (failing - passing > 1) {
        const std::size_t middle = (passing + failing) / 2;
        const judge::SolutionRun made = run_first(middle);
        const Strings lines = lines_of(made);
        // Where more items change what is printed for the earlier ones, they are no datasets.
        const bool agrees =
            made.passed() && !lines.empty() && std::ranges::mismatch(lines, all_lines).in1 == lines.end();
        if (is_crash ? !shows_failure(made) && lines.empty() : !agrees) return std::nullopt;
        (shows_failure(made) ? failing : passing) = middle;
    }
    // A crash on every shorter input may have nothing to do with the first item.
    if (is_crash && passing == 0) return std::nullopt;
    const std::size_t start = datasets->bounds[passing];
    return Dataset{failing, datasets->count(),
                   clip(datasets->input.substr(start, datasets->bounds[failing] - start), shown_dataset)};
}

}  // namespace grader::workflow
