#include "replay/stlog/snapshot_file.hpp"

#include <utility>

#include <fmt/core.h>

#include "replay/stlog/frames.hpp"
#include "replay/stlog/sections.hpp"

namespace stockade::stlog {

std::string snapshot_file_of(std::string_view snapshot) {
    if (snapshot.size() > frame_bytes_max) {
        throw InputError(
            {},
            fmt::format("the snapshot is larger than the limit of {} MiB for a log frame", frame_bytes_max / mebibyte),
            "take it of a smaller world");
    }
    std::string bytes;
    FrameEncoder encoder;
    encoder.add_preamble(bytes);
    encoder.add_frame(bytes, tag::start, 0, snapshot);
    return bytes;
}

std::string read_snapshot_file(InputFile file) {
    const std::string name = file.name();
    if (is_binary_log(file)) {
        FrameReader frames(std::move(file));
        const std::optional<Frame> frame = frames.next();
        if (frame && frame->tag == tag::start && frames.at_end()) return std::string(frames.payload_of(*frame));
    }
    throw InputError({name}, "it is not a whole snapshot", "write one with `stockade show LOG -o DIR`");
}

}  // namespace stockade::stlog
