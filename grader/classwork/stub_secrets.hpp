// Keeps the source of a problem's stubs out of what students read. A stub may hold checks of hidden tests,
// and compilers and interpreters quote the line at which they stop.
#pragma once

#include <set>

#include "classwork/programs.hpp"

namespace grader::classwork {

class StubSecrets {
public:
    // What the student's own files have, or the problem's attachments, is no secret.
    StubSecrets(const HandedIn& handed, const Problem& problem);

    // Without the stubs' lines, and with their numbers and strings blanked wherever else they appear.
    std::string removed_from(const std::string& message) const;

private:
    bool quotes_stub(const std::string& line) const;

    std::set<std::string> lines_;  // without white space
    std::set<std::string> literals_;
};

}  // namespace grader::classwork
