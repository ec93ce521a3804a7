// What many builds share: the leading includes of C++ sources, and Go's standard packages. Each is
// built when first wanted, and the other builds go on without it until it is ready.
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
    mutated,   // the same however few they are, since it is certain to be built many times
};

class Precompiled {
public:
    Precompiled(OutputCache& outputs, const Toolchains& toolchains, Precompiling scope)
        : outputs_(outputs), toolchains_(toolchains), scope_(scope) {}

    // Counts the lists of headers with which a source that is yet to be built begins.
    void expect(const std::string& source);

    // Gives the job a head start, if one is ready, and returns the system headers that went into it. A build
    // that this starts in the background gets a runner like this one.
    Strings offer(Runner& runner, Compilation& job, Author author);

    bool is_building();

    // Until every background build has ended. The destructor waits too.
    void wait();

private:
    struct Part {
        Sources sources;
        Language language;
        std::vector<const Tool*> tools;

        Digest key() const { return build_key({sources, language, tools}); }
    };
    Strings offer_shared(Runner& runner, Compilation& job, const Language& language,
                         const std::vector<sources::Preamble>& lists);
    std::optional<std::size_t> choose_to_share(const std::vector<sources::Preamble>& lists,
                                               std::size_t precompiled);
    std::optional<BuildOutput> look_up(const Part& part);
    // Starts to make it if it is missing and within the scope.
    std::optional<BuildOutput> find(const Runner& model, const Part& part, Precompiling needed);
    std::optional<BuildOutput> make(Runner& runner, const Part& part);

    OutputCache& outputs_;
    const Toolchains& toolchains_;
    const Precompiling scope_;
    std::mutex mutex_;
    bool has_made_personal_ = false;
    // Of each list of headers, by the sources that are still to come.
    std::map<std::string, std::size_t> uses_;
    std::set<std::string> shared_lists_;
    bool is_sharing_ = false;  // one of those is being made
    std::set<Digest> begun_;
    std::map<Digest, std::optional<BuildOutput>> parts_;
    int unfinished_ = 0;
    std::deque<std::jthread> builds_;
};

}  // namespace grader::build
