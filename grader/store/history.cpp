#include "store/history.hpp"

#include <sqlite3.h>

#include "base/error.hpp"

namespace grader::store {
namespace {

constexpr int schema_version = 1;

const char* const schema[] = {
    "CREATE TABLE submissions (id INTEGER PRIMARY KEY, problem TEXT NOT NULL, name TEXT NOT NULL, language "
    "TEXT NOT NULL, "
    "submitted_at INTEGER NOT NULL, fingerprint TEXT NOT NULL, verdict TEXT NOT NULL, score INTEGER NOT "
    "NULL, max_score INTEGER NOT NULL)",
    "CREATE TABLE subtasks (submission INTEGER NOT NULL REFERENCES submissions, position INTEGER NOT NULL, "
    "name TEXT NOT NULL, "
    "verdict TEXT NOT NULL, score INTEGER NOT NULL, PRIMARY KEY (submission, position))",
    "CREATE TABLE files (submission INTEGER NOT NULL REFERENCES submissions, position INTEGER NOT NULL, path "
    "TEXT NOT NULL, "
    "content BLOB NOT NULL, PRIMARY KEY (submission, position))",
};

// Made when it is first needed, so that a history without it still opens in every release.
constexpr const char* tests_table =
    "CREATE TABLE IF NOT EXISTS tests (submission INTEGER NOT NULL REFERENCES submissions, name TEXT NOT "
    "NULL, "
    "verdict TEXT NOT NULL, credit INTEGER NOT NULL, PRIMARY KEY (submission, name))";

struct RawBytes {
    const std::string& bytes;
};

}  // namespace

class History::Statement {
public:
    template <typename... Values>
    Statement(History& history, const std::string& sql, const Values&... values) : history_(history) {
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(history.database_.get(), sql.c_str(), -1, &prepared, nullptr));
        statement_.reset(prepared);
        [[maybe_unused]] int position = 0;
        (check(bind(++position, values)), ...);
    }

    bool next_row() {
        const int result = sqlite3_step(statement_.get());
        if (result != SQLITE_ROW && result != SQLITE_DONE) check(result);
        return result == SQLITE_ROW;
    }

    std::int64_t number(int column) const { return sqlite3_column_int64(statement_.get(), column); }
    Verdict verdict(int column) const { return parse_verdict(text(column)).value_or(Verdict::SKIP); }

    std::string text(int column) const {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
        return bytes == nullptr
                   ? ""
                   : std::string(bytes,
                                 static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column)));
    }

private:
    int bind(int position, std::int64_t value) {
        return sqlite3_bind_int64(statement_.get(), position, value);
    }
    int bind(int position, const std::string& value) {
        return sqlite3_bind_text64(statement_.get(), position, value.data(), value.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    }
    int bind(int position, const RawBytes& value) {
        return sqlite3_bind_blob64(statement_.get(), position, value.bytes.data(), value.bytes.size(),
                                   SQLITE_TRANSIENT);
    }

    void check(int result) const {
        if (result != SQLITE_OK)
            throw MachineError(display_path(history_.file_) + ": " +
                               sqlite3_errmsg(history_.database_.get()));
    }

    History& history_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
};

class History::Transaction {
public:
    explicit Transaction(History& history) : history_(history) {
        Statement(history, "BEGIN IMMEDIATE").next_row();
    }
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction() {
        sqlite3_exec(history_.database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }  // harmless after commit()

    void commit() { Statement(history_, "COMMIT").next_row(); }

private:
    History& history_;
};

History::History(const Path& workspace) : file_(file_in(workspace)), database_(nullptr, sqlite3_close) {
    make_folders(file_.parent_path());
    sqlite3* opened = nullptr;
    const int result = sqlite3_open(file_.c_str(), &opened);
    database_.reset(opened);
    if (result != SQLITE_OK) throw MachineError(display_path(file_) + ": " + sqlite3_errstr(result));
    sqlite3_busy_timeout(opened, 60'000);
    Statement(*this, "PRAGMA synchronous = EXTRA").next_row();

    const auto version = [&] {
        Statement query(*this, "PRAGMA user_version");
        query.next_row();
        return query.number(0);
    };
    if (version() > schema_version)
        throw MachineError(display_path(file_) + " was written by a newer grader");
    if (version() == schema_version) return;
    Transaction transaction(*this);
    if (version() != 0) return;  // another grader was quicker
    for (const char* table : schema) Statement(*this, table).next_row();
    Statement(*this, "PRAGMA user_version = " + std::to_string(schema_version)).next_row();
    transaction.commit();
}

std::int64_t History::add(const Submission& submission, const SubmittedFiles& files) {
    Transaction transaction(*this);
    Statement(*this, "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", submission.problem,
              submission.name, submission.language, submission.submitted_at, submission.fingerprint,
              name_of(submission.verdict), submission.score, submission.max_score)
        .next_row();
    const std::int64_t id = sqlite3_last_insert_rowid(database_.get());
    write_subtasks(id, submission);
    write_tests(id, submission);
    std::int64_t position = 0;
    for (const auto& [path, content] : files)
        Statement(*this, "INSERT INTO files VALUES (?, ?, ?, ?)", id, position++, path, RawBytes{content})
            .next_row();
    transaction.commit();
    return id;
}

void History::update_result(const Submission& submission) {
    Transaction transaction(*this);
    Statement(*this,
              "UPDATE submissions SET fingerprint = ?, verdict = ?, score = ?, max_score = ? WHERE id = ?",
              submission.fingerprint, name_of(submission.verdict), submission.score, submission.max_score,
              submission.id)
        .next_row();
    Statement(*this, "DELETE FROM subtasks WHERE submission = ?", submission.id).next_row();
    write_subtasks(submission.id, submission);
    write_tests(submission.id, submission);
    transaction.commit();
}

void History::replace_fingerprint(std::int64_t id, const std::string& old, const std::string& fingerprint) {
    Statement(*this, "UPDATE submissions SET fingerprint = ? WHERE id = ? AND fingerprint = ?", fingerprint,
              id, old)
        .next_row();
}

void History::write_subtasks(std::int64_t id, const Submission& submission) {
    std::int64_t position = 0;
    for (const SubtaskScore& subtask : submission.subtasks) {
        Statement(*this, "INSERT INTO subtasks VALUES (?, ?, ?, ?, ?)", id, position++, subtask.name,
                  name_of(subtask.verdict), subtask.score)
            .next_row();
    }
}

bool History::has_tests() {
    return Statement(*this, "SELECT 1 FROM sqlite_master WHERE name = 'tests'").next_row();
}

void History::write_tests(std::int64_t id, const Submission& submission) {
    if (has_tests()) Statement(*this, "DELETE FROM tests WHERE submission = ?", id).next_row();
    if (!submission.tests.empty()) Statement(*this, tests_table).next_row();
    for (const TestScore& test : submission.tests) {
        Statement(*this, "INSERT OR REPLACE INTO tests VALUES (?, ?, ?, ?)", id, test.name,
                  name_of(test.verdict), test.credit)
            .next_row();
    }
}

std::vector<Submission> History::submissions_to(const std::string& problem) {
    std::vector<Submission> submissions;
    Statement rows(*this,
                   "SELECT id, name, language, submitted_at, fingerprint, verdict, score, max_score FROM "
                   "submissions WHERE problem = ? ORDER BY id",
                   problem);
    while (rows.next_row()) {
        Submission& submission = submissions.emplace_back(
            Submission{rows.number(0), problem, rows.text(1), rows.text(2), rows.number(3), rows.text(4),
                       rows.verdict(5), rows.number(6), rows.number(7)});
        Statement subtasks(*this,
                           "SELECT name, verdict, score FROM subtasks WHERE submission = ? ORDER BY position",
                           submission.id);
        while (subtasks.next_row())
            submission.subtasks.push_back({subtasks.text(0), subtasks.verdict(1), subtasks.number(2)});
        if (!has_tests()) continue;
        Statement tests(*this, "SELECT name, verdict, credit FROM tests WHERE submission = ?", submission.id);
        while (tests.next_row())
            submission.tests.push_back({tests.text(0), tests.verdict(1), tests.number(2)});
    }
    return submissions;
}

SubmittedFiles History::files_of(std::int64_t id) {
    SubmittedFiles files;
    Statement rows(*this, "SELECT path, content FROM files WHERE submission = ? ORDER BY position", id);
    while (rows.next_row()) files.emplace_back(rows.text(0), rows.text(1));
    return files;
}

}  // namespace grader::store
