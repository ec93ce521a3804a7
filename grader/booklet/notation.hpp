// A spec's numbers and expressions in TeX, as a statement would write them.
#pragma once

#include "booklet/wording.hpp"
#include "spec/description.hpp"

namespace grader::booklet {

// 2 \cdot 10^{5}, 2^{31} - 1 or 12\,345, from digits that may have a sign.
std::string number_tex(const std::string& digits);

std::string word_tex(std::string_view word);

class Notation {
public:
    Notation(const spec::Description& description, const Wording& say)
        : description_(description), say_(say) {}

    static std::string letter(const spec::Field& field);   // a
    static std::string item(const spec::Field& field);     // a_i for an array
    static std::string measure(const spec::Field& field);  // |s| for a word

    std::string tex(const spec::Expression& expression) const { return tex(*expression, 0); }

    // With a_i < b where the spec has kept a_i + 1 <= b.
    std::string at_most(const spec::Expression& low, const spec::Expression& high) const;

private:
    std::string tex(const spec::Node& node, int outer_rank) const;
    std::string bare(const spec::Node& node) const;
    std::string equality(const spec::Node& node, const char* sign) const;
    std::string total(const spec::Total& stated) const;
    const spec::Field& field_in(spec::Index slot) const;

    const spec::Description& description_;
    const Wording& say_;
};

}  // namespace grader::booklet
