// Turns leads into holes: each is judged as a solution would be, and gets a small input.
#pragma once

#include "workflow/harden/screening.hpp"

namespace grader::workflow {

struct Proof {
    const Suspect* suspect = nullptr;
    Exposure exposure;
    judge::Evaluation evaluation;
    const Probe* first_found = nullptr;
};

// Builds each exposed suspect from its own source, and runs it in the ordinary way on the tests and on its
// inputs. Corrects what it earns, or marks it as not tested if time runs out.
std::vector<Proof> prove_holes(const Hardening& work, const Probes& tests, Microseconds deadline,
                               std::vector<Suspect>& suspects);

// Gives a proof the input of an earlier one where that serves, and else shrinks its own. So few inputs close
// all holes. False if time ran out.
bool simplify_proofs(const Hardening& work, Microseconds deadline, std::vector<Proof>& proofs);

}  // namespace grader::workflow
