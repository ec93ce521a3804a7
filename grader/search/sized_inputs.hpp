// Sources whose inputs have one pattern, at any size.
#pragma once

#include "model/growth_report.hpp"
#include "search/inputs.hpp"

namespace grader::search {

struct SizedInputs {
    GrowthCurve curve;  // without points: it names the pattern and the size
    std::int64_t min_size = 1;
    // Validated. The trial's size may differ, where the spec allows no such size. If there is no input, the
    // trial has ended and says why. One thread at a time may call it.
    std::function<Trial(Worker&, std::int64_t size)> at;
};

// One for each slow shape of the spec, and for each call of a generator. Adds to `notes` what it leaves out.
std::vector<SizedInputs> sized_inputs(const Programs& programs, const InputOptions& options, Strings& notes);

}  // namespace grader::search
