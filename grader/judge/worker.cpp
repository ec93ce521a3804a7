#include "judge/worker.hpp"

namespace grader::judge {
namespace {

std::vector<Path> with(std::vector<Path> folders, const Path& another) {
    folders.push_back(another);
    return folders;
}

}  // namespace

Context::Context(const Settings& settings)
    : cache(settings.cache_folder, settings.cache_version),
      admission(settings.memory_budget),
      builder(cache, settings.languages, with(settings.hidden, cache.root()), settings.workload),
      concealment(cache, settings.isolation, with(settings.hidden, cache.root())),
      isolation(concealment.isolation()),
      fresh_(settings.fresh) {}

}  // namespace grader::judge
