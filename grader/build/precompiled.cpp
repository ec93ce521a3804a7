#include "build/precompiled.hpp"

namespace grader::build {

std::optional<BuildOutput> PrecompiledHeaders::find(const Runner& model, const Language& language,
                                                    const std::vector<const Tool*>& tools) {
    const Language special = precompiling(language);
    const Sources sources = sources::single_source(special.sample, special);
    const Digest key = build_key({sources, special, tools});
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = headers_.try_emplace(key);
    if (!is_new || (entry->second = outputs_.find(key))) return entry->second;

    ++unfinished_;
    builds_.emplace_back([this, special, sources, tools, key, runner = model.another()] {
        std::optional<BuildOutput> made;
        try {
            const Compilation job{sources, special, tools};
            Compiled compiled = compile(*runner, toolchains_, job);
            if (compiled.error.empty())
                made = outputs_.keep(job, runner->scratch(), std::move(compiled.system_headers));
        } catch (...) {
            // Everything works without it, and whatever stopped this will show in work that matters.
        }
        const std::lock_guard finished(mutex_);
        headers_[key] = made;
        --unfinished_;
    });
    return std::nullopt;
}

bool PrecompiledHeaders::is_building() {
    const std::lock_guard lock(mutex_);
    return unfinished_ > 0;
}

void PrecompiledHeaders::wait() {
    builds_.clear();
}

}  // namespace grader::build
