// Follows the texts that one program prints, case by case. A search in which they hardly vary has tested
// nothing.
#pragma once

#include <set>

#include "base/data.hpp"
#include "model/argument_pattern.hpp"

namespace grader::search {

class Variety {
public:
    void add(const Data& text, std::uint64_t hash) {
        if (cases_++ > 0 && hash != last_) ++changes_;
        last_ = hash;
        all_blank_ = all_blank_ && is_blank(text);
        if (distinct_.size() < few) distinct_.insert(hash);
    }

    // Each of these two is empty if all is well.
    std::string fault_of_generator(const Strings& arguments) const {
        const ArgumentPattern pattern(arguments);
        // A few cases at the start of narrow ranges may well be alike.
        const std::uint64_t enough = pattern.parameters().empty() ? 5 : 20;
        const std::string cases = count_of(cases_, "case");
        if (cases_ > 0 && all_blank_)
            return "the generator printed nothing in " + cases +
                   "; it must print the input to standard output";
        if (cases_ < enough) return "";
        if (changes_ == 0)
            return "the generator printed the same input in all " + cases + "; make it use its seed";
        // Without a seed, a few inputs may be all that the ranges allow.
        const bool has_seed = join(arguments, " ").find("{seed}") != std::string::npos;
        const bool has_few = distinct_.size() < few && cases_ >= 10 * distinct_.size() &&
                             (has_seed || pattern.parameters().empty());
        if (!has_few && changes_ * 20 >= cases_) return "";
        return "the generator printed only " +
               count_of(has_few ? distinct_.size() : changes_ + 1, "distinct input") + " in " + cases +
               "; make it take its seed from its arguments, not from the clock";
    }

    std::string fault_of_reference() const {
        if (cases_ == 0 || !all_blank_) return "";
        return "the reference printed nothing in " + count_of(cases_, "case") +
               ", so nothing was compared; it must read standard input and print to standard output";
    }

    bool is_constant() const { return cases_ >= 20 && changes_ == 0; }

private:
    static constexpr std::size_t few = 10;

    std::uint64_t cases_ = 0;
    std::uint64_t changes_ = 0;  // from one case to the next
    std::uint64_t last_ = 0;
    bool all_blank_ = true;
    std::set<std::uint64_t> distinct_;  // counted up to `few`
};

}  // namespace grader::search
