#include "store/history.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <functional>

namespace grader::store {
namespace {

using SQLite::Database;
using SQLite::Statement;

constexpr int schema_version = 1;

constexpr const char* schema = R"(
CREATE TABLE IF NOT EXISTS submissions (id INTEGER PRIMARY KEY, problem TEXT NOT NULL, name TEXT NOT NULL,
    language TEXT NOT NULL, submitted_at INTEGER NOT NULL, fingerprint TEXT NOT NULL, verdict TEXT NOT NULL,
    score INTEGER NOT NULL, max_score INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS subtasks (submission INTEGER NOT NULL REFERENCES submissions,
    position INTEGER NOT NULL, name TEXT NOT NULL, verdict TEXT NOT NULL, score INTEGER NOT NULL,
    PRIMARY KEY (submission, position));
CREATE TABLE IF NOT EXISTS files (submission INTEGER NOT NULL REFERENCES submissions,
    position INTEGER NOT NULL, path TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (submission, position));
CREATE TABLE IF NOT EXISTS tests (submission INTEGER NOT NULL REFERENCES submissions, name TEXT NOT NULL,
    verdict TEXT NOT NULL, credit INTEGER NOT NULL, PRIMARY KEY (submission, name));
PRAGMA user_version = )";

enum class Access : std::uint8_t { read, write };

// If `use` throws, closing the database undoes its changes. Reading skips a history that has no tables yet.
void in_transaction(const Path& file, Access access, const std::function<void(Database&)>& use) try {
    const bool writes = access == Access::write;
    if (!writes && !is_file(file)) return;
    make_folders(file.parent_path());
    Database database(file.native(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, 60'000);
    database.exec(writes ? "PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE" : "BEGIN");
    const int version = database.execAndGet("PRAGMA user_version").getInt();
    if (version > schema_version) throw MachineError(display_path(file) + " was written by a newer grader");
    if (writes) database.exec(schema + std::to_string(schema_version));
    if (writes || version > 0) use(database);
    database.exec("COMMIT");
} catch (const SQLite::Exception& error) {
    throw MachineError(display_path(file) + ": " + error.what());
}

Statement query(Database& database, const char* sql, const auto&... values) {
    Statement statement(database, sql);
    SQLite::bind(statement, values...);
    return statement;
}

Verdict verdict_in(const SQLite::Column& column) {
    return parse_verdict(column.getString()).value_or(Verdict::SKIP);
}

// SubtaskScores or TestScores, from rows of a name, a verdict and a number.
template <typename Score>
void read_scores(Statement rows, std::vector<Score>& scores) {
    while (rows.executeStep())
        scores.push_back(
            {rows.getColumn(0).getString(), verdict_in(rows.getColumn(1)), rows.getColumn(2).getInt64()});
}

void write_scores(Database& database, std::int64_t id, const Submission& submission) {
    query(database, "DELETE FROM subtasks WHERE submission = ?", id).exec();
    query(database, "DELETE FROM tests WHERE submission = ?", id).exec();
    int position = 0;
    for (const auto& [name, verdict, score] : submission.subtasks)
        query(database, "INSERT INTO subtasks VALUES (?, ?, ?, ?, ?)", id, position++, name, name_of(verdict),
              score)
            .exec();
    for (const auto& [name, verdict, credit] : submission.tests)
        query(database, "INSERT OR REPLACE INTO tests VALUES (?, ?, ?, ?)", id, name, name_of(verdict),
              credit)
            .exec();
}

}  // namespace

std::int64_t History::add(const Submission& submission, const SubmittedFiles& files) const {
    std::int64_t id = 0;
    in_transaction(file_, Access::write, [&](Database& database) {
        query(database, "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", submission.problem,
              submission.name, submission.language, submission.submitted_at, submission.fingerprint,
              name_of(submission.verdict), submission.score, submission.max_score)
            .exec();
        id = database.getLastInsertRowid();
        write_scores(database, id, submission);
        int position = 0;
        for (const auto& [path, content] : files) {
            Statement insert = query(database, "INSERT INTO files VALUES (?, ?, ?, ?)", id, position++, path);
            insert.bind(4, static_cast<const void*>(content.data()), static_cast<int>(content.size()));
            insert.exec();
        }
    });
    return id;
}

void History::update_result(const Submission& submission) const {
    in_transaction(file_, Access::write, [&](Database& database) {
        query(database,
              "UPDATE submissions SET fingerprint = ?, verdict = ?, score = ?, max_score = ? WHERE id = ?",
              submission.fingerprint, name_of(submission.verdict), submission.score, submission.max_score,
              submission.id)
            .exec();
        write_scores(database, submission.id, submission);
    });
}

std::vector<Submission> History::submissions_to(const std::string& problem) const {
    std::vector<Submission> submissions;
    in_transaction(file_, Access::read, [&](Database& database) {
        const bool has_tests = database.tableExists("tests");
        Statement rows = query(database, "SELECT * FROM submissions WHERE problem = ? ORDER BY id", problem);
        while (rows.executeStep()) {
            const auto text = [&](const char* column) { return rows.getColumn(column).getString(); };
            const auto number = [&](const char* column) { return rows.getColumn(column).getInt64(); };
            Submission& one = submissions.emplace_back(
                Submission{number("id"), problem, text("name"), text("language"), number("submitted_at"),
                           text("fingerprint"), verdict_in(rows.getColumn("verdict")), number("score"),
                           number("max_score")});
            const char* subtasks =
                "SELECT name, verdict, score FROM subtasks WHERE submission = ? ORDER BY position";
            const char* tests = "SELECT name, verdict, credit FROM tests WHERE submission = ?";
            read_scores(query(database, subtasks, one.id), one.subtasks);
            if (has_tests) read_scores(query(database, tests, one.id), one.tests);
        }
    });
    return submissions;
}

SubmittedFiles History::files_of(std::int64_t id) const {
    SubmittedFiles files;
    in_transaction(file_, Access::read, [&](Database& database) {
        Statement rows =
            query(database, "SELECT path, content FROM files WHERE submission = ? ORDER BY position", id);
        while (rows.executeStep())
            files.emplace_back(rows.getColumn(0).getString(), rows.getColumn(1).getString());
    });
    return files;
}

}  // namespace grader::store
