// The outcome of judging. Every output format is drawn from this alone. Its text is users' raw bytes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/error.hpp"
#include "model/roster.hpp"
#include "model/subtask.hpp"

namespace grader {

// A few clipped lines around one place in a text.
struct Excerpt {
    std::int64_t first_line = 1;
    Strings lines;
    std::int64_t line = 0;    // of the place; 0 if there is no excerpt
    std::int64_t column = 0;  // in characters, from 1
    std::size_t marker = 0;   // the place's byte offset within its clipped line
    bool reaches_end = false;
};

// What a sanitizer found.
struct Diagnosis {
    std::string cause;
    Place place;  // in the user's source, if it is known
    std::string source_line;
    std::string call;  // the library's function that this line called, if it was found in there
};

// A line of the user's source on which a slow run spent its time, in library calls too.
struct HotLine {
    Place place;
    std::string source_line;
    int percent = 0;
};

// The one of an input's several datasets on which a solution first went wrong.
struct Dataset {
    std::size_t number = 0;  // from 1
    std::size_t count = 0;
    std::string input;
};

// Why an output that was rejected may be right after all.
struct Suggestion {
    std::string reason;
    std::string checker;  // that would accept it; may be empty
};

// What helps to understand a failed test.
struct Evidence {
    Excerpt expected;
    Excerpt found;
    std::string input;  // its start
    Bytes input_size = 0;
    std::string error_output;
    std::string dialogue;  // with the interactor: its lines start with "< ", the solution's with "> "
    std::optional<Diagnosis> diagnosis;
    std::string output;         // its start, where there is no `found`
    std::string accepted_by;    // a more lenient built-in checker that would accept the output
    std::string output_digest;  // of a wrong output, to find others like it
    std::string answer;         // only for a test that is shown in full
    std::optional<Dataset> dataset;
    std::vector<HotLine> hot_lines;
    std::optional<Suggestion> suggestion;
};

// What a scorer gives. It holds every 64-bit integer exactly.
using RawScore = long double;

enum class Goal : std::uint8_t { none, maximise, minimise };
// In the order of the enumerators.
constexpr const char* goal_names[] = {"none", "max", "min"};

struct TestResult {
    Verdict verdict = Verdict::SKIP;
    Credit credit = 0;
    Microseconds time = 0;
    Microseconds wall_time = 0;
    Bytes memory = 0;
    std::string message;
    bool selected = true;  // false if the command left this test out
    bool cached = false;
    std::shared_ptr<const Evidence> evidence;  // may be null
    std::optional<Bytes> input_size;  // of a test that ran; a report from an earlier release may lack it
    bool lacks_answer = false;        // it ran well, but is SKIP and not selected, since nothing can judge it

    // Only under a scorer.
    std::optional<RawScore> objective;  // nothing for a failed run
    std::optional<RawScore> best;       // of all runs so far, this one included
    std::optional<RawScore> previous;   // in the last run, or in the baseline
    std::string score_key;              // equal for the same input under the same scorer
};

// The sum of several tests: a subtask, or a whole solution.
struct Tally {
    Verdict verdict = Verdict::SKIP;
    Points score = 0;
    Points max_score = 0;
    Microseconds time = 0;  // the worst
    Bytes memory = 0;
    std::size_t tests_run = 0;
    std::optional<std::size_t> deciding_test;
    std::optional<std::size_t>
        forbidden_test;    // the first whose verdict a rule of the expectation does not permit
    bool complete = true;  // false if tests that could change the verdict were left out
    bool as_expected = true;

    std::optional<std::size_t> test_to_explain() const {
        return forbidden_test ? forbidden_test : deciding_test;
    }
};

// Why a student has no program for a problem.
enum class Absence : std::uint8_t {
    none,
    no_submission,  // for any problem
    no_file,        // for this one, which earns nothing
    stated,         // the same, since the teacher says so
    unclear,        // there may be one, which could not be told or opened
};

// In the order of the enumerators.
constexpr const char* absence_names[] = {"none", "no_submission", "no_file", "stated", "unclear"};

// Points that a student gets or loses beside the tests.
struct Adjustment {
    Points points = 0;
    std::string reason;

    bool operator==(const Adjustment&) const = default;
};

struct SourceText {
    std::string name;
    std::string text;
};

struct SolutionResult {
    std::string name;
    std::string file;     // the source, from the current folder
    std::string student;  // empty unless a class is being graded
    std::string language;
    Microseconds time_limit = 0;  // with the language's allowances
    Bytes extra_memory = 0;       // that its language may use beyond the problem's limit
    Expectation expectation;
    std::string compile_error;  // not empty for CE
    std::string not_judged;     // why it was skipped, if it was
    Strings repeat_command;     // judges it again
    Strings shrink_command;     // with --from and a test's name; empty if the problem lacks what that takes
    std::vector<TestResult> tests;

    bool is_debug = false;
    std::string warnings;       // the compiler's
    Indexes listed_tests;       // each gets a line on the terminal
    bool shows_passes = false;  // in as much detail as failures

    std::string student_id;  // the platform's; it tells namesakes apart
    bool is_late = false;
    Strings assumed;  // in choosing among the student's files
    Absence absence = Absence::none;
    double late_percent = 0;  // that is taken off the score
    std::string lateness;     // the same in words
    std::vector<Adjustment> adjustments;
    std::vector<SourceText> sources;  // a student's own files, for the pages

    // Derived from the above by scoring.
    Tally total;
    std::vector<Tally> subtasks;

    bool cached() const;
};

struct ProblemReport {
    std::string name;
    std::string title;
    Limits limits;
    Strings tests;
    std::vector<Subtask> subtasks;
    std::vector<SolutionResult> results;
    std::optional<Rounding> rounding;
    Indexes hidden_tests;  // of which a class's students see only the verdict; ascending
    Goal goal = Goal::none;
    bool is_contestants = false;  // so there is nothing to say of subtasks, points or expectations

    bool is_hidden(std::size_t test) const;
};

struct IsolationReport {
    int landlock_abi = 0;
    bool seccomp = false;
    Strings gaps;
};

// A difference from an earlier report.
struct Change {
    enum class Kind : std::uint8_t { other, better, worse, lost_points };

    std::string problem;
    std::string solution;
    std::string file;  // empty if the solution is gone
    Kind kind = Kind::other;
    std::string message;
};

constexpr int max_shards = 10'000;

// One of several parts that a run was split into.
struct Shard {
    int index = 0;  // from 1
    int count = 0;
    std::string fingerprint;  // equal for the parts of one run
};

// A student's row in a class's CSV, if that has no roster.
struct ScoreboardRow {
    StudentKey student;
    Strings scores;  // the total, which is empty without a mark, and each subtask's
    bool is_late = false;
    std::string notes;
};

struct Report {
    std::vector<ProblemReport> problems;
    Diagnostics errors;
    IsolationReport isolation;
    Strings notes;  // such as files that were passed over
    bool skipped_nothing = false;
    std::optional<std::vector<Change>> changes;  // nothing without a baseline
    std::optional<Shard> shard;
    std::optional<Roster> roster;
    std::map<StudentKey, std::string> withheld_marks;  // with the reason, and how to settle it
    std::vector<ScoreboardRow> earlier_rows;           // of students who get no mark in this run

    // The name of the test that decides the first unexpected result.
    std::optional<std::string> first_failed_test() const;

    bool is_class() const;
    bool lost_points() const;
    bool has_judge_error() const;
    bool judged_anything() const;
    bool ok() const;
};

}  // namespace grader
