#include "store/stamp.hpp"

#include <sys/stat.h>

#include <ctime>

namespace grader::store {

std::optional<Stamp> stamp_of(const Path& file) {
    constexpr time_t coarsest_tick = 2;  // FAT
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return std::nullopt;
    // Unlike the modification time, the change time cannot be set back.
    const std::int64_t facts[] = {static_cast<std::int64_t>(status.st_dev),
                                  static_cast<std::int64_t>(status.st_ino),
                                  status.st_size,
                                  status.st_mtim.tv_sec,
                                  status.st_mtim.tv_nsec,
                                  status.st_ctim.tv_sec,
                                  status.st_ctim.tv_nsec};
    return Stamp{digest_of(std::string_view(reinterpret_cast<const char*>(facts), sizeof facts)),
                 status.st_size, std::time(nullptr) - status.st_ctim.tv_sec > coarsest_tick};
}

}  // namespace grader::store
