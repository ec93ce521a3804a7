// What every loader of another tool's format works with. A package is someone else's, so no path in it may
// lead outside it, and its mistakes are collected within limits.
#pragma once

#include <functional>

#include "base/interrupt.hpp"
#include "formats/syntax/node.hpp"
#include "model/problem.hpp"
#include "model/samples.hpp"

namespace grader::formats {

constexpr std::size_t max_programs = 1000;
constexpr std::size_t max_expected_results = 10'000'000;  // programs times tests

// What a folder is read with.
struct Surroundings {
    Languages& languages;               // a package may add to them
    std::vector<Path> include_folders;  // the user's own
    std::function<Path()> new_scratch;  // an empty folder that lasts as long as the command
    bool overrides_checker = false;     // so the folder's own need not be supported
    bool has_inputs_only = false;       // as under a scorer: each file of a folder of tests is one
};

// For a package's settings, where some faults, such as unknown keys, are only warned of.
struct SettingsReader : NodeReader {
    NodeReader warner;
};

// Which of the files that a statement names go with it. A task-maker statement may name the secret list of
// tests.
enum class Parts : std::uint8_t { all, pictures };

class PackageReader {
public:
    // The problem has its name and folder.
    PackageReader(Problem& loaded, const Surroundings& given, Diagnostics& mistakes)
        : problem(loaded), around(given), errors(mistakes) {}

    Problem& problem;
    const Surroundings& around;
    Diagnostics& errors;
    Languages& languages = around.languages;
    Diagnostics& warnings = problem.origin.warnings;
    Rules& rules = problem.rules;
    Authoring& authoring = problem.authoring;
    const Path& root = problem.origin.folder;

    void error(const Place& place, const std::string& message) { add_diagnostic(errors, {place, message}); }
    void error(const Path& path, const std::string& message) { error(Place{display_path(path)}, message); }
    void error(const std::string& message) { error(problem.origin.defined_at, message); }
    void warn(const Place& place, const std::string& message) { add_diagnostic(warnings, {place, message}); }
    void warn(const Path& path, const std::string& message) { warn(Place{display_path(path)}, message); }
    void note(const std::string& message);
    void note_unbounded_scores();

    // Notes the limit, and ends the loops that ask goes_on().
    void stop_at(const Place& place, const std::string& limit);

    // False after stop_at(), and once there are too many mistakes.
    bool goes_on() const;

    SettingsReader reader_of(const Path& file) { return {{file, errors}, {file, warnings}}; }

    // Whether it lies inside the package once links are followed.
    bool holds(const Path& path) const { return is_within(real_path(path), root); }

    // Nothing for a readable file that the package holds. `folder` stands in for its root, if given.
    std::optional<std::string> why_unusable(const Path& file, Bytes max_size = max_test_size,
                                            const Path& folder = {}) const;

    // False, after noting why, for any other.
    bool check_file(const Path& file, Bytes max_size = max_test_size);

    // Named by its path within the package. A language that is not known here is no error, since only that
    // program is affected.
    Program program_at(const Path& path, const std::string& language = "");
    Program as_solution(const Program& own) const { return grader::as_solution(own, problem, languages); }

    // Short settings can stand for huge tests, so these stop the reading at a limit of tests or of memory.
    void add_test(const Place& place, TestCase test);
    bool count_memory(const Place& place, std::size_t bytes);

    // In handouts.cpp. Both take only files that the package holds. The main statement comes first.
    void hand_out_statements(const std::vector<Path>& files, Parts wanted = Parts::all);
    void hand_out_attachments(const std::vector<Path>& files);

    // testlib seeds from all the arguments, so one more makes another input, unless the generator counts
    // them.
    void offer_for_stress(const Invocation& generator);

    // Unless there is one of its name.
    void add_language(const Language& language);

    // False, after noting why, if so many programs are too many for the problem's tests.
    bool has_room_for(std::size_t programs);

    // False, after noting why, once the solutions together expect results on too many tests.
    bool count_expected(const Place& place, std::size_t results);
    bool add_solution(const Place& place, Solution solution);

private:
    std::size_t expected_results_ = 0;
    std::size_t memory_ = 0;
    bool is_stopped_ = false;
};

// An estimate, in bytes.
std::size_t memory_of(const Strings& words);
std::size_t memory_of(const TestCase& test);

// Empty if the file is missing, unreadable or too large.
std::string text_or_empty(const Path& file, Bytes max_size = max_source_size);
bool file_mentions(const Path& file, const Strings& signs);

// "python2" or "python", by the #! line, or where that leaves it open by what only Python 2 can run.
std::string python_for(const Path& file);

// What a solution must and may get on these tests. Here PC counts as AC, and MLE and OLE as RE, wherever the
// list does not tell them apart.
TestRule rule_for(Indexes tests, const Verdicts& permitted, const Verdicts& required);

}  // namespace grader::formats
