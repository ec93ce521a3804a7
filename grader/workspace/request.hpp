#pragma once

#include "base/text.hpp"

namespace grader::workspace {

// Which problems and solutions a command is about, and what it overrides in them.
struct Request {
    Strings problems;
    Strings files;
    std::string language;
    std::string source_encoding;
    std::string reference;
    std::int64_t time_limit_ms = 0;  // 0: the problem's
    std::int64_t memory_limit_mib = 0;
    std::string checker;
    std::string interactor;
    std::string scorer;
    std::string input_file;
    std::string output_file;
    Strings build_flags;  // each as it was typed
    bool debug = false;
};

}  // namespace grader::workspace
