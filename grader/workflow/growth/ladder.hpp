// Inputs of one manner at any size, from a spec or from a generator.
#pragma once

#include <map>

#include "model/growth_report.hpp"
#include "workflow/stress/programs.hpp"

namespace grader::workflow {

// The size may differ from the one that was asked for, where the spec allows no such size.
struct Rung {
    std::int64_t size = 0;
    Trial trial;
};

// One thread at a time may use it.
class Ladder {
public:
    // `blank` names it, and has no points.
    Ladder(const StressPrograms& programs, GrowthCurve blank, std::int64_t min_size,
           std::function<Rung(judge::Worker&, std::int64_t)> make)
        : programs_(&programs), blank_(std::move(blank)), min_size_(min_size), make_(std::move(make)) {}

    const GrowthCurve& blank() const { return blank_; }
    std::int64_t min_size() const { return min_size_; }

    // Validated. If there is no such input, its trial has ended and says why.
    Rung at(judge::Worker& worker, std::int64_t size);

private:
    const StressPrograms* programs_;
    GrowthCurve blank_;
    std::int64_t min_size_;
    std::function<Rung(judge::Worker&, std::int64_t)> make_;
    std::map<std::int64_t, Rung> kept_;  // for other runs and other solutions
    Bytes kept_bytes_ = 0;
};

// Each adds to `notes` what it has to leave out.
std::vector<Ladder> ladders_of_spec(const StressPrograms& programs, std::uint64_t seed, Strings& notes);
std::vector<Ladder> ladders_of_generators(const StressPrograms& programs, std::uint64_t seed, Strings& notes);

}  // namespace grader::workflow
