// What makes a test a sample. Its loader decides that once: a test that the problem declares a sample, or
// whose name plainly says so, is handed out and shown to students. Any other is hidden until config.json says
// otherwise.
#pragma once

#include "model/test_case.hpp"

namespace grader {

inline void mark_as_sample(TestCase& test) {
    test.is_sample = true;
    test.is_hidden = false;
}

// Of a folder or a subtask. It holds the statement's examples, so it gets neither points nor new tests.
inline bool names_sample_group(const std::string& name) {
    return contains(Strings{"sample", "samples", "example", "examples"}, lowercase(name));
}

// These two only guess which tests are worth listing or learning from. They never let one be handed out.
inline bool mentions_sample(const std::string& name) {
    return glob_matches("*sample*", lowercase(name)) || glob_matches("*example*", lowercase(name));
}

inline bool looks_like_sample(const TestCase& test) {
    return test.is_sample || mentions_sample(test.name);
}

}  // namespace grader
