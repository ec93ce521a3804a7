// A precompiled <bits/stdc++.h> for each compiler and set of flags. Nobody waits for one: it is built in the
// background when first wanted, and used from when it is ready.
#pragma once

#include <deque>
#include <thread>

#include "build/output_cache.hpp"

namespace grader::build {

class PrecompiledHeaders {
public:
    PrecompiledHeaders(OutputCache& outputs, const Toolchains& toolchains)
        : outputs_(outputs), toolchains_(toolchains) {}

    // Nothing if it is not ready. A build that this starts gets a runner like `model`.
    std::optional<BuildOutput> find(const Runner& model, const Language& language,
                                    const std::vector<const Tool*>& tools);

    bool is_building();

    // Until every background build has ended. The destructor waits too.
    void wait();

private:
    OutputCache& outputs_;
    const Toolchains& toolchains_;
    std::mutex mutex_;
    std::map<Digest, std::optional<BuildOutput>> headers_;
    int unfinished_ = 0;
    std::deque<std::jthread> builds_;
};

}  // namespace grader::build
