// Makes a failing input smaller by its structure.
#pragma once

#include "base/shrinking.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

// Proposes only valid inputs. False, with nothing proposed, if the oracle's input is not valid itself.
bool shrink(const Spec& spec, TextOracle& oracle);

}  // namespace grader::spec
