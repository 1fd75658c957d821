// The container of a binary log: a preamble, and then tagged, compressed, checksummed frames.
//
// A frame's header has a checksum of its own, so a damaged length is never taken for a file that was cut short. That
// checksum is seeded with the one before it, so a frame that is lost, repeated or moved is damage too.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace stockade::stlog {

constexpr std::uint32_t format_version = 1;
constexpr std::size_t frame_bytes_max = 64 * mebibyte;
constexpr std::size_t preamble_bytes = 16;
constexpr std::size_t frame_header_bytes = 32;

/// Whether it is a binary log, or what is left of one. Nothing is consumed.
bool is_binary_log(InputFile& file);

class FrameEncoder {
public:
    FrameEncoder();

    /// These append to `bytes`. The preamble comes first.
    void add_preamble(std::string& bytes, std::uint32_t version = format_version);
    /// `steps` counts those of the log up to the end of this frame.
    void add_frame(std::string& bytes, std::string_view tag, std::uint64_t steps, std::string_view payload);

private:
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
    std::uint64_t last_checksum_ = 0;
};

struct FramePlace {
    std::uint64_t number = 0;  ///< from 1; the preamble is 0
    std::uint64_t offset = 0;
    std::uint64_t steps_before = 0;
};

struct Frame {
    FramePlace place;
    std::string tag;
    std::uint64_t steps = 0;  ///< of the log, up to the end of this frame
    std::size_t payload_bytes = 0;
    std::string compressed;
};

/// Damage is an InputError that names the frame and its offset.
class FrameReader {
public:
    explicit FrameReader(InputFile file);

    const std::string& name() const { return file_.name(); }
    /// Of the frame that `next` would read.
    const FramePlace& place() const { return place_; }
    bool at_end() { return file_.peek(1).empty(); }

    /// Nothing if the file ends before the frame does.
    std::optional<Frame> next();
    /// The view lasts until the next call.
    std::string_view payload_of(const Frame& frame);

    [[noreturn]] void fail(const FramePlace& place, std::string_view cause) const;

private:
    void read_preamble();
    bool take_checksum(std::string_view header);

    InputFile file_;
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> decompressor_;
    FramePlace place_;
    std::uint64_t last_checksum_ = 0;
    std::string payload_;
};

}  // namespace stockade::stlog
