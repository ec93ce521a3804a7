#include "build/output_cache.hpp"

#include <concepts>

#include "base/whole_key.hpp"

namespace grader::build {

Digest build_key(const Compilation& job) {
    const Language& language = job.language;
    Key key("build");
    key.add(job.tools.empty() ? Digest{} : job.tools.front()->identity);
    add_all_but(key, language,
                {&language.extensions, &language.install, &language.time_multiplier, &language.sample,
                 &language.extra_time, &language.extra_memory});
    // The compiler sees copies, so it does not matter where the originals are.
    add_all_but(key, job.sources, {&job.sources.withheld, &job.sources.notes},
                [](const std::same_as<Path> auto& /*original*/) { return 0; });
    return key.digest();
}

std::optional<BuildOutput> OutputCache::find(const Digest& key) {
    const auto known = cache_.find<Record>(key);
    return known && headers_.are_unchanged(known->headers) ? install(*known) : std::nullopt;
}

BuildOutput OutputCache::keep(const Compilation& job, const Path& folder, Compiled compiled) {
    Strings& system_headers = compiled.system_headers;
    const std::vector<Path> searched = search_folders(job.language);
    // A name that was misread would never be seen to change.
    const bool knows_headers = std::ranges::all_of(system_headers, [&](const Path& path) {
        return is_file(path) || is_folder(path) || contains(searched, path);
    });
    append(system_headers, folders_searched(searched, system_headers));
    Record record{.headers = headers_.snapshot(std::move(system_headers)),
                  .has_fork_server = compiled.has_fork_server,
                  .warnings = compiled.warnings};
    for (const Path& file : list_files(folder / "out")) {
        if (!is_file(file) || !is_within(real_path(file), folder)) continue;
        record.files.push_back({file.lexically_relative(folder), cache_.store(Data::from_file(file))});
    }
    const bool runs_sources = join(job.language.run, " ").find("{source") != std::string::npos;
    for (const SourceFile& file : job.sources.files) {
        if (runs_sources || is_within(file.path, sources::data_root))
            record.files.push_back({file.path, cache_.store(Data::of(file.text))});
    }
    if (knows_headers) cache_.remember(build_key(job), record);
    auto output = install(record);
    if (!output) throw MachineError("the cache was changed during a build; run again");
    return *output;
}

std::optional<BuildOutput> OutputCache::install(const Record& record) {
    const Path folder = cache_.new_build_path();
    Key contents("files");
    for (const File& file : record.files) {
        if (!cache_.materialise(file.blob, folder / file.path)) return std::nullopt;
        contents.add(file.path).add(file.blob.digest);
    }
    return BuildOutput{
        "", folder, contents.digest(), record.headers.paths, record.has_fork_server, record.warnings};
}

}  // namespace grader::build
