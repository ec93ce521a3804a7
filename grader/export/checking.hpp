// How outputs are checked in a package: the problem's programs or comparison, behind an adapter where the
// judge speaks another protocol.
#pragma once

#include "export/programs.hpp"

namespace grader::exporting {

// One of the programs that an output must pass, in their order.
struct Stage {
    Portable program;
    const Checker* checker = nullptr;  // null for the comparison
    bool is_interactor = false;
    bool gives_scores = false;
};

class Checking {
public:
    explicit Checking(Draft& draft);

    const std::vector<Stage>& stages() const { return stages_; }
    const Comparison& comparison(std::size_t test) const;

    // Whether an output can get a part of the test's credit.
    bool may_be_partial(std::size_t test) const;
    bool may_be_partial(const Indexes& tests) const;

    // What the stages get after their three paths.
    Strings arguments(std::size_t test) const;

    // Tells the adapter how to check this test, and returns the argument that picks that way. The way is
    // called after `name` if it is new. With `points`, the adapter gives scores out of them.
    std::string add_way(std::size_t test, const std::string& name, std::optional<Points> points = {});
    std::size_t way_count() const { return ways_.size(); }

    // The source of the adapter. `commands` start the stages; an empty one stands for a linked main().
    std::string adapter(const std::string& host, const Strings& commands) const;

private:
    std::string scores_of(std::size_t test) const;

    Draft& draft_;
    std::vector<Stage> stages_;
    std::map<std::string, std::string> ways_;  // names, by the rest of their rows in the adapter's table
    UniqueNames way_names_;
    std::size_t most_arguments_ = 0;
};

}  // namespace grader::exporting
