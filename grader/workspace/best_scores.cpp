#include "workspace/best_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/folder_lock.hpp"
#include "base/user_files.hpp"
#include "formats/syntax/node.hpp"

namespace grader::workspace {
namespace {

// With both ends, a run with the wrong goal spoils nothing.
struct ScoreRecord {
    RawScore lowest = 0;
    RawScore highest = 0;
    std::optional<RawScore> last;
};

using ScoreRecords = std::map<std::string, ScoreRecord>;

ScoreRecords read_records(const Path& file) {
    Diagnostics errors;
    const formats::Node root =
        formats::read_json(file, errors).value_or(formats::Node{.kind = formats::Node::Kind::object});
    formats::NodeReader reader(file, errors);
    ScoreRecords records;
    for (const formats::Node& entry : reader.members(&root)) {
        const auto number = [&](std::size_t index) {
            return index < entry.items.size() ? parse_decimal(entry.items[index].text) : std::nullopt;
        };
        if (!number(0) || !number(1)) reader.wrong_kind(entry, "the lowest, the highest and the last score");
        records[entry.key] = {number(0).value_or(0), number(1).value_or(0), number(2)};
    }
    refuse_if_any(errors);
    return records;
}

std::string text_of(const ScoreRecords& records) {
    Strings lines;
    for (const auto& [key, record] : records) {
        lines.push_back(fmt::format("{}: [{}, {}, {}]", formats::json_quoted(key), record.lowest,
                                    record.highest, record.last ? fmt::format("{}", *record.last) : "null"));
    }
    return "{\n" + join(lines, ",\n") + "\n}\n";
}

void record_score(const TestResult& test, ScoreRecords& records) {
    if (!test.objective && !records.contains(test.score_key)) return;
    const RawScore score = test.objective.value_or(0);
    ScoreRecord& record = records.try_emplace(test.score_key, ScoreRecord{score, score}).first->second;
    record.last = test.objective;
    if (!test.objective) return;
    record.lowest = std::min(record.lowest, score);
    record.highest = std::max(record.highest, score);
}

void for_each_scored(Report& report, const auto& use) {
    for (ProblemReport& problem : report.problems) {
        for (SolutionResult& result : problem.results) {
            for (TestResult& test : result.tests) {
                if (!test.score_key.empty()) use(test, result, problem.goal);
            }
        }
    }
}

}  // namespace

void keep_best_scores(Report& report) {
    if (std::ranges::all_of(report.problems, [](const ProblemReport& one) { return one.goal == Goal::none; }))
        return;
    const Path file = real_path(".") / ".grader/scores.json";
    const FolderLock lock(real_path("."));
    const bool existed = has_entry(file);
    const ScoreRecords before = existed ? read_records(file) : ScoreRecords{};
    ScoreRecords after = before;
    for_each_scored(report, [&](const TestResult& test, const SolutionResult& result, Goal /*goal*/) {
        if (!result.is_debug && test.verdict != Verdict::JE) record_score(test, after);
    });
    for_each_scored(report, [&](TestResult& test, const SolutionResult& /*result*/, Goal goal) {
        if (const auto old = before.find(test.score_key); old != before.end())
            test.previous = old->second.last;
        if (const auto known = after.find(test.score_key); known != after.end())
            test.best = goal == Goal::minimise ? known->second.lowest : known->second.highest;
    });
    if (after.empty()) return;
    UserFiles files;
    if (existed) {
        files.edit(file, read_file(file), text_of(after));
    } else {
        files.create(file, text_of(after));
    }
    refuse_if_any(files.commit());
}

}  // namespace grader::workspace
