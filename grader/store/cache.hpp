// The content-addressed cache. Any number of graders may share it, and any entry may be lost or damaged at
// any time: a lookup then misses. docs/cache.md describes the layout.
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "base/data.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/packet.hpp"
#include "store/session.hpp"

namespace grader::store {

// Names stored bytes. Small ones travel inside the record that mentions them and need no file.
struct Blob {
    static constexpr Bytes max_inline_size = 512;

    Digest digest;
    Bytes size = 0;
    std::string inline_bytes;
};

// Bytes with their digest.
struct Content {
    Data data;
    Digest digest;
};

class Cache {
public:
    // Records are found only under the `version` that wrote them. Blobs serve every version.
    Cache(const Path& root, std::string version);

    const Path& root() const { return root_; }

    // For temporary files of this process, on the cache's file system.
    const Path& scratch() const { return session_.folder(); }
    Path new_scratch_path();
    Fd new_scratch_file();  // without a name

    // For what programs get to see: their working folders and builds. These lie in scratch() too, unless
    // they are moved before the first is made. A program cannot guess one's name from another's.
    bool move_work_to(const Path& folder);  // false if that cannot hold them
    Path work_place() const { return work_ == scratch() ? root_ : work_.parent_path(); }
    const Path& builds() const { return builds_; }
    Path new_work_path();
    Path new_build_path();

    // Records are small values under a key. One that was written before this process started is old.
    template <typename Value>
    std::optional<Value> find(const Digest& key, bool* is_old = nullptr) {
        Value value;
        const auto bytes = read_record(key, is_old);
        if (!bytes || !unpack(*bytes, value)) return std::nullopt;
        return value;
    }

    template <typename Value>
    void remember(const Digest& key, const Value& value) {
        write_record(key, pack(value));
    }

    Blob store(const Data& data);

    // Stores what `produce` passes to its argument, piece by piece.
    using Sink = std::function<void(std::string_view)>;
    Blob store_stream(const std::function<void(const Sink&)>& produce);
    std::optional<Content> load(const Blob& blob);
    Content load_or_throw(const Blob& blob);

    // Makes `path`, within builds(), an executable copy that outlives eviction. False if the blob is lost.
    bool materialise(const Blob& blob, const Path& path);

    // Evicts what was used longest ago if the cache has outgrown `capacity`.
    void trim(Bytes capacity);

private:
    void work_in(const Path& folder);
    Path entry_path(std::string_view kind, const Digest& digest) const;
    Path record_path(const Digest& key) const;
    std::optional<std::string> read_record(const Digest& key, bool* is_old);
    void write_record(const Digest& key, const std::string& bytes);
    bool is_intact(const Blob& blob, const Path& path);
    void publish(const Path& temporary, const Path& path, Bytes size);

    Path root_;
    std::string version_;
    Session session_;
    Path work_;
    Path builds_;
    std::atomic<std::int64_t> next_scratch_name_ = 0;
    std::atomic<Bytes> added_ = 0;
};

}  // namespace grader::store
