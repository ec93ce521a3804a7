#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "store/eviction.hpp"

namespace grader::cli {
namespace {

Status clean_cache(const NoOptions& /*options*/) {
    const Path folder = real_path(cache_folder());
    const store::Eviction result = store::empty_cache(folder);
    std::string text = "Removed " + format_size(result.freed) + " from " + printable(folder.string()) + ".\n";
    if (result.kept > 0)
        text += "Kept " + format_size(result.kept) + " that another running grader is using.\n";
    Output().show(text);
    return Status::ok;
}

}  // namespace

Command clean_command() {
    return make_command("clean", "Empty the cache", "grader clean", clean_cache);
}

}  // namespace grader::cli
