#include "store/cache.hpp"

#include <fmt/format.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/interrupt.hpp"
#include "store/eviction.hpp"

namespace grader::store {
namespace {

// Blobs carry this modification time. Any write changes it, so an intact blob need not be read to be trusted.
constexpr time_t sealed_time = 1'000'000'000;

// The access time orders eviction. It is set by hand, since most mounts rarely update it.
void mark_used(const Path& path, bool seal = false) {
    const timespec times[] = {{0, UTIME_NOW}, seal ? timespec{sealed_time, 0} : timespec{0, UTIME_OMIT}};
    ::utimensat(AT_FDCWD, path.c_str(), times, 0);
}

std::string random_name() {
    std::uint64_t bits = 0;
    if (::getrandom(&bits, sizeof bits, 0) < 0) throw_errno("cannot name a scratch folder");
    return fmt::format("{:016x}", bits);
}

struct Record {
    std::uint64_t session = 0;
    std::string value;
    Digest checksum;
};

Digest checksum_of(const Digest& key, const std::string& value) {
    return Key("record").add(key).add(value).digest();
}

}  // namespace

Cache::Cache(const Path& root, std::string version)
    : root_(real_path(root)), version_(std::move(version)), session_(root_) {
    work_in(scratch());
}

void Cache::work_in(const Path& folder) {
    work_ = folder;
    builds_ = folder / "builds";
    make_folders(builds_);
}

bool Cache::move_work_to(const Path& folder) {
    const auto annex = session_.add_annex(folder);
    if (annex) work_in(*annex);
    return annex.has_value();
}

Path Cache::new_work_path() {
    return work_ / random_name();
}

Path Cache::new_build_path() {
    return builds_ / random_name();
}

Path Cache::new_scratch_path() {
    return scratch() / std::to_string(next_scratch_name_++);
}

Fd Cache::new_scratch_file() {
    const Path path = new_scratch_path();
    Fd file = open_file(path, O_RDWR | O_CREAT | O_EXCL, 0600);
    ::unlink(path.c_str());
    return file;
}

Path Cache::entry_path(std::string_view kind, const Digest& digest) const {
    const std::string name = digest.hex();
    return fmt::format("{}/{}/{}/{}.{}", root_.native(), entries_folder, name.front(), name, kind);
}

Path Cache::record_path(const Digest& key) const {
    return entry_path("record", Key(version_).add(key).digest());
}

std::optional<std::string> Cache::read_record(const Digest& key, bool* is_old) {
    const Path path = record_path(key);
    Fd file = try_open(path, O_RDONLY);
    Record record;
    if (!file || !unpack(Data::from_fd(std::move(file)).text(), record) ||
        record.checksum != checksum_of(key, record.value)) {
        return std::nullopt;
    }
    if (is_old != nullptr) *is_old = record.session != session_.id();
    mark_used(path);
    return record.value;
}

void Cache::write_record(const Digest& key, const std::string& bytes) {
    const Path temporary = new_scratch_path();
    const std::string packed = pack(Record{session_.id(), bytes, checksum_of(key, bytes)});
    write_file(temporary, packed);
    publish(temporary, record_path(key), static_cast<Bytes>(packed.size()));
}

void Cache::publish(const Path& temporary, const Path& path, Bytes size) {
    if (::rename(temporary.c_str(), path.c_str()) != 0) {
        make_folders(path.parent_path());
        if (::rename(temporary.c_str(), path.c_str()) != 0) throw_errno("cannot write " + path.string());
    }
    added_ += size_on_disk(size);
}

bool Cache::is_intact(const Blob& blob, const Path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 || status.st_size != blob.size) return false;
    // Copying the cache, as CI does, may lose times and modes without damaging anything.
    const bool sealed = status.st_mtim.tv_sec == sealed_time && (status.st_mode & S_IXUSR) != 0;
    if (!sealed &&
        (digest_of(Data::in_file(path, blob.size)) != blob.digest || ::chmod(path.c_str(), 0555) != 0)) {
        return false;
    }
    mark_used(path, !sealed);
    return true;
}

Blob Cache::store(const Data& data) {
    if (data.size() > Blob::max_inline_size) {
        Blob known{digest_of(data), data.size()};
        if (is_intact(known, entry_path("blob", known.digest))) return known;
    }
    return store_stream([&](const Sink& sink) { data.for_each_chunk(sink); });
}

Blob Cache::store_stream(const std::function<void(const Sink&)>& produce) {
    Blob blob;
    Sha256 hash;
    Path temporary;
    Fd file;
    produce([&](std::string_view bytes) {
        throw_if_interrupted();
        hash.add(bytes);
        blob.size += static_cast<Bytes>(bytes.size());
        if (blob.size <= Blob::max_inline_size) {
            blob.inline_bytes += bytes;
            return;
        }
        if (!file) file = open_file(temporary = new_scratch_path(), O_WRONLY | O_CREAT | O_EXCL, 0555);
        write_all(file.get(), std::exchange(blob.inline_bytes, ""), temporary);
        write_all(file.get(), bytes, temporary);
    });
    blob.digest = hash.finish();
    if (file) {
        file.close();
        mark_used(temporary, true);
        publish(temporary, entry_path("blob", blob.digest), blob.size);
    }
    return blob;
}

std::optional<Content> Cache::load(const Blob& blob) {
    if (blob.size <= Blob::max_inline_size) return Content{Data::of(blob.inline_bytes), blob.digest};
    const Path path = entry_path("blob", blob.digest);
    if (!is_intact(blob, path)) return std::nullopt;
    return Content{Data::in_file(path, blob.size), blob.digest};
}

Content Cache::load_or_throw(const Blob& blob) {
    auto content = load(blob);
    if (!content)
        throw MachineError("the cache at " + root_.string() + " was changed during the run; run again");
    return *content;
}

bool Cache::materialise(const Blob& blob, const Path& path) {
    const auto content = load(blob);
    if (!content) return false;
    make_folders(path.parent_path());
    ::unlink(path.c_str());
    if (blob.size <= Blob::max_inline_size ||
        ::link(entry_path("blob", blob.digest).c_str(), path.c_str()) != 0) {
        content->data.write_to(path);
        ::chmod(path.c_str(), 0555);
    }
    return true;
}

void Cache::trim(Bytes capacity) {
    note_growth(root_, added_.exchange(0), capacity, session_);
}

}  // namespace grader::store
