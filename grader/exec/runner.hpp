// Runs one confined program at a time, in a scratch folder of its own.
#pragma once

#include <map>

#include "exec/admission.hpp"
#include "exec/concealment.hpp"
#include "exec/forked_program.hpp"
#include "exec/warm_runtime.hpp"
#include "store/cache.hpp"

namespace grader::exec {

// A regular file that a program left in its scratch folder. Never one behind a link, which could lead
// anywhere.
std::optional<Data> read_scratch_file(const Path& scratch, const Path& name);

// Puts copies of the files in `folder` into `scratch`.
void copy_files(const Path& folder, const Path& scratch);

class Runner {
public:
    Runner(store::Cache& cache, Admission& admission, const Concealment& concealment)
        : cache_(cache), admission_(admission), concealment_(concealment) {}

    std::unique_ptr<Runner> another() const {
        return std::make_unique<Runner>(cache_, admission_, concealment_);
    }

    // Empties the scratch folder. What is put there next is seen by the next program, and what that program
    // leaves can be read until the next call.
    const Path& clear_scratch();
    const Path& scratch() const { return scratch_; }

    // Runs in the scratch folder, which also becomes the program's home.
    Execution run(const sandbox::Command& command, const Data& input,
                  Concurrency concurrency = Concurrency::with_others);

    // While this is on, run() forks the commands that allow it from a started copy of their program. That is
    // quicker but not quite a real judge's start, so a failure must be confirmed with it off.
    void set_forking(bool on) {
        is_forking_ = on && concealment_.isolation().seccomp && concealment_.isolation().notification;
    }
    bool is_forking() const { return is_forking_; }
    // While this is on too, some of them get an ordinary start all the same, and so new addresses.
    // Returns what it was.
    bool set_mixing(bool on) { return std::exchange(is_mixing_, on); }
    int failed_fork_servers() const { return failed_fork_servers_; }
    void end_fork_servers() {
        fork_servers_.clear();
        jvms_.clear();
    }

    // A compilation in a runtime that stays until a solution runs. Nothing unless it succeeds there.
    std::optional<Execution> compile_warm(sandbox::Command command);

    // For a program that runs together with another. The caller sees to admission, and to waiting.
    sandbox::Launcher& start(sandbox::Command command, int input, int output);
    // Ends its launchers, and with them whatever is running.
    void abandon() {
        launchers_.clear();
        end_fork_servers();
        compiler_.reset();
    }

    // Throws if a failure may be the machine's fault, so that it is not taken for the program's.
    void rule_out_machine_failure(const sandbox::Command& command, const Execution& execution) const;

private:
    void settle_in(sandbox::Command& command) const;
    Execution run_ordinarily(const sandbox::Command& command, const Data& input);
    std::optional<Execution> run_forked(sandbox::Command command, const Data& input);
    std::optional<Execution> run_in_warm_jvm(sandbox::Command command, const Data& input);

    store::Cache& cache_;
    Admission& admission_;
    const Concealment& concealment_;
    std::map<std::string, sandbox::Launcher> launchers_;  // by policy and view
    std::map<std::string, ForkedProgram> fork_servers_;
    std::map<std::string, WarmRuntime> jvms_;
    std::optional<std::pair<std::string, WarmRuntime>> compiler_;  // with its server_key()
    bool is_forking_ = false;
    bool is_mixing_ = false;
    int failed_fork_servers_ = 0;
    Path scratch_;
};

}  // namespace grader::exec
