#include "workflow/stress/evidence.hpp"

#include "base/hash.hpp"
#include "model/argument_pattern.hpp"

namespace grader::workflow {

Glimpse glimpse_of(const Data& data) {
    return {digest_of(data).number(), is_blank(data)};
}

void Variety::add(const Glimpse& text) {
    if (cases_++ > 0 && text.hash != last_) ++changes_;
    last_ = text.hash;
    all_blank_ = all_blank_ && text.is_blank;
    if (distinct_.size() < few) distinct_.insert(text.hash);
}

std::string Variety::fault_of_generator(const Strings& arguments) const {
    const ArgumentPattern pattern(arguments);
    // A few cases at the start of narrow ranges may well be alike.
    const std::uint64_t enough = pattern.parameters().empty() ? 5 : 20;
    const std::string cases = count_of(cases_, "case");
    if (cases_ > 0 && all_blank_)
        return "the generator printed nothing in " + cases + "; it must print the input to standard output";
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

std::string Variety::fault_of_reference() const {
    if (cases_ == 0 || !all_blank_) return "";
    return "the reference printed nothing in " + count_of(cases_, "case") +
           ", so nothing was compared; it must read standard input and print to standard output";
}

}  // namespace grader::workflow
