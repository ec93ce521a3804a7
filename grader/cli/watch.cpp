#include "cli/watch.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "base/interrupt.hpp"
#include "base/machine.hpp"
#include "base/printable.hpp"
#include "cli/selection.hpp"
#include "formats/config/config.hpp"
#include "sources/sources.hpp"
#include "store/stamp.hpp"

namespace grader::cli {
namespace {

// Looking by name, and not through inotify, also sees editors that rename over a file, and network drives.
constexpr std::chrono::milliseconds look_interval(60);
constexpr std::size_t max_watched_tests = 500;

using Stamps = std::map<Path, Digest>;

Digest stamp_now(const Path& file) {
    return store::stamp_of(file).value_or(store::Stamp{}).digest;
}

bool has_changed(const Stamps& stamps) {
    return std::ranges::any_of(stamps,
                               [](const auto& entry) { return stamp_now(entry.first) != entry.second; });
}

Stamps watched_files(const Subject& subject) {
    Stamps stamps;
    // What is unpacked is gone again before the next run.
    const Path scratch = real_path(cache_folder()) / "scratch";
    const auto add = [&](const Path& file) {
        if (!is_within(file, scratch)) stamps.emplace(file, stamp_now(file));
    };
    for (const std::string& file : subject.files) add(file);
    if (const auto config = formats::find_config(".")) add(*config);
    try {
        const Workspace workspace = open_workspace(subject);
        for (const Problem& problem : workspace.problems) {
            if (is_file(problem.origin.selector)) continue;  // unpacked anew for every run
            std::vector<const Program*> programs = programs_of(problem);
            const std::vector<workflow::Entrant> entrants = entrants_for(problem, workspace, subject);
            for (const workflow::Entrant& entrant : entrants) programs.push_back(&entrant.solution.program);
            for (const Program* program : programs) {
                for (const auto& file : files_of(*program, workspace.languages, sources::Author::setter))
                    add(file.original);
            }
            add(problem.origin.test_folder);
            add(problem.origin.spec_at.file);
            if (!problem.origin.is_config()) add(problem.origin.defined_at.file);
            for (std::size_t i = 0; i < std::min(problem.rules.tests.size(), max_watched_tests); ++i) {
                add(problem.rules.tests[i].input);
                add(problem.rules.tests[i].answer);
            }
        }
    } catch (const Refusal&) {
        // The run will say what is wrong. Until it is mended, the files above are enough to watch.
    }
    return stamps;
}

// An editor may take several steps to save.
void wait_until_saved(const Stamps& watched) {
    Stamps stamps;
    do {
        for (const auto& entry : watched) stamps[entry.first] = stamp_now(entry.first);
        std::this_thread::sleep_for(look_interval);
        throw_if_interrupted();
    } while (has_changed(stamps));
}

bool is_of_one_solution(const Report& report) {
    return report.problems.size() == 1 && report.problems.front().results.size() == 1;
}

}  // namespace

std::optional<std::string> sole_failure(const Report& report) {
    return is_of_one_solution(report) ? report.first_failed_test() : std::nullopt;
}

void watch(const Subject& subject, const Output& output,
           const std::function<Report(const std::string&)>& run_once) {
    for (std::string last_failure;;) {
        const Stamps stamps = watched_files(subject);
        if (output.screen().width > 0) output.show("\x1b[H\x1b[2J");
        try {
            const std::jthread watcher([&](const std::stop_token& stop) {
                while (!stop.stop_requested() && !has_changed(stamps))
                    std::this_thread::sleep_for(look_interval);
                cancel_work();
            });
            if (last_failure.empty() || !sole_failure(run_once(last_failure))) {
                const Report report = run_once("");
                // A source that does not compile says nothing new about the tests.
                last_failure = sole_failure(report).value_or(
                    report.ok() || !is_of_one_solution(report) ? "" : last_failure);
            } else {
                output.show("Test " + printable(last_failure) +
                            " still fails, so the others were not run.\n");
            }
            output.show(output.screen().paint(report::Tone::dim, "Watching for changes; Ctrl-C stops.") +
                        "\n");
            for (; true; throw_if_interrupted()) std::this_thread::sleep_for(look_interval / 4);
        } catch (const Interrupted&) {
            resume_work();
        }
        wait_until_saved(stamps);
        if (output.screen().width == 0) output.show("\nChanged; judging again.\n");
    }
}

}  // namespace grader::cli
