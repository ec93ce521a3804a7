// Repeated tries at drawing one input: what they have cost, and what stopped the last.
#pragma once

#include "spec/spec.hpp"
#include "spec/validate.hpp"
#include "spec/writer.hpp"

namespace grader::spec {

struct Attempts {
    std::size_t effort = 0;
    Broken obstacle;

    // Nothing if the writer runs into a rule, or if its input would not be read as it was meant.
    std::optional<std::string> write(const Spec& spec, Writer& writer) {
        const Description& description = spec.description();
        try {
            std::string input = writer.write();
            if (!description.ambiguous || is_valid(spec, input)) return input;
            effort += input.size();
            obstacle = {description.fields[0].place,
                        "a line would be read as an earlier branch or as the last line"};
        } catch (const Broken& broken) {
            obstacle = broken;
        }
        effort += writer.effort();
        return std::nullopt;
    }
};

}  // namespace grader::spec
