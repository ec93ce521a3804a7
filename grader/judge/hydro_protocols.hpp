// How Hydro reads each kind of checker, after packages/hydrojudge/src/checkers.ts and testlib.ts.
#pragma once

#include <optional>
#include <string>

#include "judge/check.hpp"
#include "judge/checker_messages.hpp"

namespace grader::judge {

// Hydro keeps these two apart: an output that is not accepted may still earn points.
struct HydroJudgement {
    bool is_accepted = false;
    double points = 0;  // NaN if the checker gave no number
    std::string message;
};

constexpr const char* lemon_score_file = "score";
constexpr const char* lemon_message_file = "message";

// For a test that is worth `full` points. Nothing if the checker said none of what Hydro looks for.
std::optional<HydroJudgement> read_hydro_judgement(Protocol protocol, const Path& scratch,
                                                   const Execution& execution, double full);

// A number up to 1 is a share of the points, and a larger one a percentage. Points are whole.
HydroJudgement read_hydro_share(const TestlibScore& score, double full);

}  // namespace grader::judge
