// One direction between a manager and a copy of the solution. Each opens it as a FIFO in its own folder.
#pragma once

#include <poll.h>

#include <optional>

#include "base/files.hpp"
#include "judge/tasks/dialogue.hpp"

namespace grader::judge {

// The grader keeps a reading end, so a writer never waits to open it and never meets a closed pipe.
class Channel {
public:
    // With a transcript these are two FIFOs, and tend() carries the bytes from one to the other.
    Channel(const Path& writer_path, const Path& reader_path, Transcript* transcript, std::string speaker);

    // Ends of their own for a program's standard streams.
    Fd open_for_reader() const;
    Fd open_for_writer() const;

    // While it is held, the reader does not learn that the writer has closed it.
    void hold() { near_.write_end = open_for_writer(); }
    void release() { near_.write_end.close(); }
    bool is_held() const { return static_cast<bool>(near_.write_end); }

    bool was_opened_by_writer() const;  // for one that is not held
    bool was_written_to() const;
    bool is_closed() const { return has_no_writer(near_.read_end); }
    bool is_empty() const;
    bool went_unread() const { return went_unread_; }

    // To be called often. Stands in for a side that has ended, so that the other never waits for it.
    void tend(bool writer_ended, bool reader_ended);

    // What to wait for before the next call. Its descriptor is negative if there is nothing.
    pollfd next_event() const;

private:
    const Pipe& readers_side() const { return far_ ? *far_ : near_; }
    void relay(Pipe& far, bool is_over);

    Pipe near_;
    std::optional<Pipe> far_;
    Transcript* transcript_;
    std::string speaker_;
    std::string pending_;  // read from one, and not yet written to the other
    bool is_draining_ = false;
    bool went_unread_ = false;
};

}  // namespace grader::judge
