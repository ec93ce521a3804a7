// What many builds share: the leading includes of C++ sources, and Go's standard packages. Nobody waits for
// these: each is built in the background when first wanted, and used from when it is ready.
#pragma once

#include <deque>
#include <set>
#include <thread>

#include "build/output_cache.hpp"

namespace grader::build {

// Each header takes 100 MiB of the cache, and some seconds to make.
enum class Precompiling : std::uint8_t {
    nothing,
    standard,  // <bits/stdc++.h>, and Go's packages
    shared,    // also the lists of standard headers with which several sources of a class begin
    personal,  // also one source's own leading lines, since it is likely to be edited and built again
};

class Precompiled {
public:
    Precompiled(OutputCache& outputs, const Toolchains& toolchains, Precompiling scope)
        : outputs_(outputs), toolchains_(toolchains), scope_(scope) {}

    // Gives the job a head start, if one is ready, and returns the system headers that went into it. A build
    // that this starts gets a runner like `model`.
    Strings offer(const Runner& model, Compilation& job, Author author);

    bool is_building();

    // Until every background build has ended. The destructor waits too.
    void wait();

private:
    struct Part {
        Sources sources;
        Language language;
        std::vector<const Tool*> tools;
    };
    Strings offer_shared(const Runner& model, Compilation& job, const Language& language,
                         std::vector<sources::Preamble> lists);
    bool is_worth_sharing(const std::string& list, bool has_shorter);
    std::optional<BuildOutput> find(const Runner& model, const Part& part, Precompiling needed);
    std::optional<BuildOutput> make(Runner& runner, const Part& part);

    OutputCache& outputs_;
    const Toolchains& toolchains_;
    const Precompiling scope_;
    std::mutex mutex_;
    bool has_made_personal_ = false;
    std::map<std::string, int> uses_;  // of each list of headers that was not precompiled
    std::set<std::string> shared_lists_;
    std::set<Digest> begun_;
    std::map<Digest, std::optional<BuildOutput>> parts_;
    int unfinished_ = 0;
    std::deque<std::jthread> builds_;
};

}  // namespace grader::build
