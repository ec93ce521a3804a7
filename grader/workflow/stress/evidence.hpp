// Whether a search that found nothing has really tested something.
#pragma once

#include <set>

#include "base/data.hpp"
#include "base/error.hpp"
#include "model/problem.hpp"

namespace grader::workflow {

// What is kept of an input or an answer.
struct Glimpse {
    std::uint64_t hash = 0;
    bool is_blank = true;
};
Glimpse glimpse_of(const Data& data);

// Follows the texts that one program prints, case by case.
class Variety {
public:
    void add(const Glimpse& text);

    // Each is empty if all is well.
    std::string fault_of_generator(const Strings& arguments) const;
    std::string fault_of_reference() const;

    bool is_constant() const { return cases_ >= 20 && changes_ == 0; }

private:
    static constexpr std::size_t few = 10;

    std::uint64_t cases_ = 0;
    std::uint64_t changes_ = 0;  // from one case to the next
    std::uint64_t last_ = 0;
    bool all_blank_ = true;
    std::set<std::uint64_t> distinct_;  // counted up to `few`
};

}  // namespace grader::workflow
