// The sources of a search: a problem's generators and its spec, which take turns, or else a guess from its
// samples.
#pragma once

#include "search/guess_guard.hpp"
#include "spec/guess.hpp"
#include "spec/neighbours.hpp"
#include "spec/tiny.hpp"

namespace grader::search {

struct InputOptions {
    std::uint64_t seed = 0;
    std::int64_t part = 0;  // of a search on several machines, from 0; no two parts share a generator's seed
    std::int64_t parts = 1;
    bool draws_from_spec = true;  // if the problem has one; otherwise it only validates
};

class Inputs {
public:
    Inputs(const Programs& programs, const InputOptions& options, const Strings& samples);

    // Tiny at first. It depends on nothing but the number and the seed.
    Trial growing(Worker& worker, std::uint64_t number) const;
    // A valid input near this one; nothing without a spec or a guess.
    std::optional<Trial> near(const Trial& trial, std::uint64_t number) const;
    // Likely to take long, and perhaps a variation of the slowest so far.
    Trial heavy(Worker& worker, std::uint64_t number, const Trial& slowest = {}) const;

    // Trial N is from source N % count(). The generators are the first.
    std::size_t count() const { return generators() + (spec_ != nullptr || generators() == 0 ? 1 : 0); }
    bool are_guessed() const { return generators() == 0 && spec_ == nullptr; }
    // In one line. Empty if the inputs are not guessed, or no structure fits the samples.
    std::string guessed_spec() const;

    const spec::Guess guess;  // from the samples
    const GuessGuard guard;

private:
    std::size_t generators() const { return programs_.patterns().size(); }
    std::uint64_t among_generators(std::uint64_t number) const;
    Trial from_generator(Worker& worker, Recipe recipe) const;
    Trial from_guess(std::uint64_t number) const;
    std::optional<std::string> chosen_input(std::uint64_t number) const;
    Trial from_spec(std::uint64_t number, const std::optional<spec::Shape>& shape, int min_level) const;

    const Programs& programs_;
    InputOptions options_;
    std::uint64_t seed_;      // of this part
    const spec::Spec* spec_;  // null if it is not drawn from
    std::vector<spec::Shape> shapes_;
    std::optional<spec::TinyInputs> tiny_;
    spec::Constants constants_;
};

}  // namespace grader::search
