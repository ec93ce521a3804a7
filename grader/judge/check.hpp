// Decides whether an output is right, with a built-in comparator or the problem's own checkers.
#pragma once

#include "judge/worker.hpp"
#include "model/report.hpp"
#include "model/rules.hpp"

namespace grader::judge {

// A test with its data at hand.
struct Case {
    const TestCase& settings;
    Data input;
    Data answer;
};

struct Check {
    Verdict verdict = Verdict::AC;  // AC, PC, WA or JE
    Credit credit = full_credit;
    std::string message;
    Excerpt expected;
    Excerpt found;
    std::string accepted_by;
    bool is_scored = false;     // the credit is from a score, and not just from the verdict
    bool blames_jury = false;   // a JE by the checker's own word, as with testlib's _fail
    bool is_undecided = false;  // a JE since the output may be another right answer
    std::optional<RawScore> objective;

    bool accepts() const { return verdict == Verdict::AC || verdict == Verdict::PC; }

    // Of two that accept, a score counts before a bare verdict, and otherwise the lower credit.
    bool outweighs(const Check& other) const {
        return is_scored != other.is_scored ? is_scored : credit < other.credit;
    }
};

// JE. The `role` is "checker", "interactor" or "manager".
Check cannot_be_built(const std::string& role, const Executable& built);

Check check_output(Worker& worker, const Rules& rules, const Case& test, const Data& output);

// Runs the problem's own checkers in the checker runner's scratch folder as an earlier pass has left it.
Check check_pass(Worker& worker, const Rules& rules, const Case& test, const Data& output);

}  // namespace grader::judge
