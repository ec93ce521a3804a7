// The options that several commands share. A command declares those that it takes.
#pragma once

#include "cli/command_line.hpp"
#include "model/report.hpp"

namespace grader::cli {

// Which problems and solutions a command is about, and what is overridden in them.
struct Subject {
    Strings problems;
    Strings files;
    std::string language;
    std::string source_encoding;
    std::string reference;
    std::int64_t time_limit_ms = 0;  // 0: the problem's
    std::int64_t memory_limit_mib = 0;
    std::string checker;
    std::string interactor;
    std::string input_file;
    std::string output_file;
    Strings build_flags;  // each as it was typed
    bool debug = false;

    void declare_problems(Flags& flags);
    void declare_language(Flags& flags);  // and the encoding
    void declare_limits(Flags& flags);
    void declare_files_and_flags(Flags& flags);
    void declare_overrides(Flags& flags);  // those two, the checker and the interactor
    void declare_debug(Flags& flags);
};

struct TestFilter {
    Strings subtasks;
    Strings tests;

    void declare(Flags& flags);
    bool names_one_test() const;
};

struct MachineOptions {
    std::int64_t jobs = 0;  // 0: one for each core
    bool fresh = false;
    bool require_sandbox = false;
    bool allow_unconfined = false;

    void declare(Flags& flags);
    void declare_sandbox(Flags& flags);
};

// Where reports go, and what the scores are held to.
struct ReportOptions {
    std::string json;
    std::string junit;
    std::string markdown;
    std::string csv;
    std::string html;
    std::string baseline;
    std::optional<double> min_score;

    void declare(Flags& flags);
    void declare_json(Flags& flags);
};

void declare_all_tests(Flags& flags, bool& all);

// Nothing for an empty text.
std::optional<Shard> parse_shard(const std::string& text);

}  // namespace grader::cli
