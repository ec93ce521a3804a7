// The options that several commands share. A command declares those that it takes.
#pragma once

#include "cli/command_line.hpp"
#include "model/report.hpp"
#include "workspace/request.hpp"

namespace grader::cli {

// The flags that say which problems and solutions a command is about.
struct Subject : workspace::Request {
    void declare_problems(Flags& flags);
    void declare_language(Flags& flags);  // and the encoding
    void declare_limits(Flags& flags);
    void declare_files_and_flags(Flags& flags);
    void declare_overrides(Flags& flags);  // those two, the checker and the interactor
    void declare_debug(Flags& flags);
    void declare_remember(Flags& flags);

    bool remember = false;
    std::string goal;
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
    std::string gradescope;
    std::string baseline;
    std::optional<double> min_score;

    void declare(Flags& flags);
    void declare_json(Flags& flags);
};

void declare_all_tests(Flags& flags, bool& all);

// Nothing for an empty text.
std::optional<Shard> parse_shard(const std::string& text);

}  // namespace grader::cli
