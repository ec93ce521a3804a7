// Every tiny input of a spec, in order.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "spec/description.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

// They are listed box by box. A box has the inputs with the first few sizes and the first few values of every
// field, and the boxes with fewer inputs come first.
class TinyInputs {
public:
    explicit TinyInputs(Spec spec) : spec_(std::move(spec)) {}

    // Nothing once they have run out. Any thread may call it.
    std::optional<std::string> at(std::size_t number) const;

private:
    void add_boxes_of(std::size_t most_inputs) const;

    Spec spec_;
    mutable std::mutex mutex_;
    mutable Strings inputs_;
    mutable std::set<std::string> known_;
    mutable std::map<Int, Int> widths_;  // by the number of sizes, of the widest box so far
    mutable std::size_t box_size_ = 2;
};

}  // namespace grader::spec
