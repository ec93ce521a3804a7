// Runs one confined program at a time, in a scratch folder of its own.
#pragma once

#include <map>

#include "exec/admission.hpp"
#include "sandbox/launcher.hpp"
#include "store/cache.hpp"

namespace grader::exec {

struct Execution {
    sandbox::Outcome outcome;
    Data output;
};

// A regular file that a program left in its scratch folder. Never one behind a link, which could lead
// anywhere.
std::optional<Data> read_scratch_file(const Path& scratch, const Path& name);

// Puts copies of the files in `folder` into `scratch`.
void copy_files(const Path& folder, const Path& scratch);

class Runner {
public:
    Runner(store::Cache& cache, Admission& admission, sandbox::Isolation isolation)
        : cache_(cache), admission_(admission), isolation_(isolation) {}

    std::unique_ptr<Runner> another() const {
        return std::make_unique<Runner>(cache_, admission_, isolation_);
    }

    // Empties the scratch folder. What is put there next is seen by the next program, and what that program
    // leaves can be read until the next call.
    const Path& clear_scratch();
    const Path& scratch() const { return scratch_; }

    // Runs in the scratch folder, which also becomes the program's home.
    Execution run(const sandbox::Command& command, const Data& input,
                  Concurrency concurrency = Concurrency::with_others);

    // For a program that runs together with another. The caller sees to admission, and to waiting.
    sandbox::Launcher& start(sandbox::Command command, int input, int output);
    // Ends its launchers, and with them whatever is running.
    void abandon() { launchers_.clear(); }

    // Throws if a failure may be the machine's fault, so that it is not taken for the program's.
    void rule_out_machine_failure(const sandbox::Command& command, const Execution& execution) const;

private:
    store::Cache& cache_;
    Admission& admission_;
    sandbox::Isolation isolation_;
    std::map<sandbox::Policy, sandbox::Launcher> launchers_;
    Path scratch_;
};

}  // namespace grader::exec
